#!/usr/bin/env bash
# A small file that claims huge counts is refused for that reason, within 256 MiB of memory.
# shellcheck source=tests/support/support.sh
. support/support.sh
data=$PWD/data/groth16
small=$data/multiplier-bn254
bellman=$data/bellman
cd "$work"

# AddressSanitizer reserves terabytes of addresses, so under it only single blocks can be capped.
if ASAN_OPTIONS=help=1 "$WEZK" --version 2>&1 | grep AddressSanitizer >/dev/null; then
    export ASAN_OPTIONS=${ASAN_OPTIONS:-}:max_allocation_size_mb=256
else
    ulimit -v $((256 << 10))
fi

# rejects TEXT ARGUMENTS...
rejects() {
    refuses 1 "$1" "${@:2}" --threads 1
}

# little SIZE VALUE, big SIZE VALUE: the bytes of a number, as escapes.
little() { for ((i = 0; i < $1; i++)); do printf '\\x%02x' $(($2 >> 8 * i & 255)); done; }
big() { for ((i = $1 - 1; i >= 0; i--)); do printf '\\x%02x' $(($2 >> 8 * i & 255)); done; }

# claim FILE OFFSET BYTES: make `edited`, a copy with those bytes at that offset.
claim() {
    cat "$1" >edited
    printf %b "$3" | dd of=edited bs=1 seek="$2" conv=notrunc status=none
}

# number FILE OFFSET: the little-endian word there.
number() { od -An -tu4 -j "$2" -N4 "$1" | tr -d ' '; }

# The first is the most that a limit allows, and the second the most that a field holds.
most=$((2 ** 31 - 1)) all=$((2 ** 32 - 1))

# ---- Files of sections ----

# sections FILE COMMAND...: try the count of sections and every length, and note where each starts.
sections() {
    file=$1 command=("${@:2}") start=()
    claim "$file" 8 "$(little 4 $all)"
    rejects "claims $all sections; the limit is 1024" "${command[@]}"
    claim "$file" 8 "$(little 4 1024)"
    rejects "truncated" "${command[@]}"

    local at=12 id left length
    for ((left = $(number "$file" 8); left > 0; left--)); do
        id=$(number "$file" $at)
        for length in $((2 ** 32)) -1; do
            claim "$file" $((at + 4)) "$(little 8 $length)"
            rejects "section $id needs $(printf %u $length) bytes" "${command[@]}"
        done
        start[id]=$((at + 12))
        at=$((at + 12 + $(number "$file" $((at + 4)))))
    done
}

# field SECTION OFFSET VALUE TEXT: the same for a word in one of that file's sections.
field() {
    claim "$file" $((start[$1] + $2)) "$(little 4 "$3")"
    rejects "$4" "${command[@]}"
}

# ignored SECTION OFFSET: a count that is only a remark, and costs nothing.
ignored() {
    claim "$file" $((start[$1] + $2)) "$(little 4 $all)"
    run 0 "${command[@]}" --threads 1
}

sections "$small/circuit.zkey" prove edited "$small/witness.wtns" proof.json public.json
field 2 0 $all "its prime belongs to neither"
field 2 36 $all "its prime belongs to neither"
field 2 72 $most "section 5 has 256 bytes, but its counts call for 137438953408"
field 2 72 $all "claims $all wires; the limit is 2^31 - 1"
field 2 76 $all "too few wires for its public signals"
field 2 80 $((2 ** 27)) "section 9 has 256 bytes, but its counts call for 8589934592"
field 2 80 $((2 ** 31)) "2^31 rows is not supported on bn254"
field 2 80 $all "is not a power of 2"
field 4 0 $all "section 4 has 180 bytes, but its counts call for 188978560984"
field 4 8 $all "row $all"
field 4 12 $all "wire $all"
ignored 10 64
claim "$file" $((start[2] + 72)) "$(little 4 $most)$(little 4 $((most - 1)))"
rejects "section 3 has 128 bytes" "${command[@]}"

sections "$small/witness.wtns" prove "$small/circuit.zkey" edited proof.json public.json
field 1 0 $all "its prime belongs to neither"
field 1 36 $most "section 2 has 128 bytes, but its counts call for 68719476704"
field 1 36 $all "claims $all values; the limit is 2^31 - 1"

sections "$small/circuit.r1cs" setup --insecure edited out.zkey
field 1 0 $all "its prime belongs to neither"
field 1 36 $most "claims $most wires and 1 constraints, more than it can hold"
field 1 40 $all "too few wires for its public signals"
field 1 44 $all "too few wires for its public signals"
field 1 60 $most "claims 4 wires and $most constraints, more than it can hold"
for offset in 0 40 80; do field 2 $offset $all "constraint 0 runs past the end of its section"; done
field 2 4 $all "constraint 0 uses wire $all"
for offset in 48 52 56; do ignored 1 $offset; done

sections "$data/ptau/bn254_8.ptau" setup "$small/circuit.r1cs" edited out.zkey
field 1 0 $all "its prime belongs to neither"
field 1 36 28 "section 2 has 32704 bytes, but its counts call for 34359738304"
field 1 36 $all "its power, $all, is more than bn254 allows"
ignored 1 40
ignored 7 0

# ---- bellman's lists ----

at=864
for list in ic:96 h:96 l:96 a:96 b_g1:96 b_g2:192; do
    IFS=: read -r name size <<<"$list"
    for count in $most $all; do
        claim "$bellman/circuit.params" $at "$(big 4 "$count")"
        rejects "the list $name needs $((count * size)) bytes" \
            prove edited "$bellman/witness.wtns" proof.json public.json --r1cs "$bellman/circuit.r1cs"
    done
    count=$((16#$(od -An -tx1 -j $at -N4 "$bellman/circuit.params" | tr -d ' ')))
    at=$((at + 4 + count * size))
done
claim "$bellman/circuit.vk" 864 "$(big 4 $most)"
rejects "the list ic needs" verify edited "$bellman/public.json" "$bellman/proof.bin"

# ---- JSON ----

for count in $most $all; do
    sed "s/\"nPublic\": 1/\"nPublic\": $count/" "$small/verification_key.json" >edited
    rejects "nPublic is not one less than the length of IC" verify edited "$small"/{public,proof}.json
done
command=(verify "$small/verification_key.json" edited "$small/proof.json")
printf '[%.0s' {1..3000} >edited
rejects "maximum parsing depth" "${command[@]}"
echo "[1e999999999]" >edited
rejects "public signal 0 is not a whole number" "${command[@]}"
printf '["%s"]' "$(printf '9%.0s' {1..10000})" >edited
rejects "public signal 0 is too large" "${command[@]}"
printf '[ ' >edited
truncate -s $((2 ** 28 + 1)) edited
rejects "it is too large for the public signals" "${command[@]}"

# padded FILE PATTERN BEFORE ITEM AFTER: make `edited`, with 12 MB of such items after the pattern.
padded() {
    local text
    text=$(cat "$1")
    {
        printf %s "${text%%"$2"*}$2$3"
        head -c $((12000000 / ${#4} * ${#4})) < <(yes "$4" | tr -d '\n')
        printf %s "$5${text#*"$2"}"
    } >edited
}

for item in '{},' '[],' '0,' '[0,1,0],' ' '; do
    padded "$small/proof.json" '{' '"x":[' "$item" '0],'
    rejects "edited: it is too large for a proof" verify "$small"/{verification_key,public}.json edited
    padded "$small/verification_key.json" '{' '"x":[' "$item" '0],'
    rejects "edited: it is too large for a verifying key" verify edited "$small"/{public,proof}.json
    padded "$small/verification_key.json" '"IC": [' '' "$item" ''
    rejects "edited: it is too large for a verifying key" verify edited "$small"/{public,proof}.json
    padded "$small/public.json" '[' '' "$item" ''
    rejects "edited: it is too large for the public signals" "${command[@]}"
done

# endless TEXT: that, and then spaces for ever.
endless() { printf %s "$1" && yes ' '; }

rejects "it is too large for a proof" verify "$small"/{verification_key,public}.json <(endless '{')
rejects "it is too large for the public signals" \
    verify "$small/verification_key.json" <(endless '[') "$small/proof.json"
rejects "it is too large for this circuit's inputs" \
    witness "$data/../../../examples/factors/circuit.wasm" <(endless '{') out

# ---- NumPy's arrays ----

# array SHAPE: a file with no elements in it.
array() {
    local header="{'descr': '<c8', 'fortran_order': False, 'shape': ($1)}"
    printf '\x93NUMPY\2\0%b%s' "$(little 4 ${#header})" "$header" >array.npy
}

command=(fft array.npy out.npy)
array "16777216, 16777216"
rejects "the shape needs 2251799813685248 bytes of data, and there are 0" "${command[@]}"
array "4294967296, 4294967296"
rejects "the shape has 2^56 elements or more" "${command[@]}"
array "18446744073709551617,"
rejects "an axis of the shape has 20 digits or more" "${command[@]}"
array "$(printf '1,%.0s' {1..65})"
rejects "the shape has more than 64 axes" "${command[@]}"
array "$(printf '%10000s' 1,)"
rejects "the header is over 10000 bytes long" "${command[@]}"
claim array.npy 8 "$(little 4 $all)"
rejects "the file ends within its header" fft edited out.npy

# An empty array is good, and needs no plan for the rows that it does not have.
for length in 4194301 $most; do
    array "0, $length"
    run 0 "${command[@]}" --threads 1
    contains out.npy "(0, $length)"
done

# ---- Hemera ----

head -c 10000 "$bellman/circuit.params" >file
root=$("$WEZK" hemera --threads 1 encode file | cut -d ' ' -f 1)
for length in $((2 ** 32)) $((2 ** 62)) -1; do
    claim file.hemera 0 "$(little 8 $length)"
    rejects "its header claims $(printf %u $length) bytes" hemera decode edited "$root" -o out
done

"$WEZK" hemera --threads 1 prove-batch file 0 >proof
command=(hemera verify-batch file edited)
sed 's/^chunks:.*/chunks: 18446744073709551615/' proof >edited
rejects "the proof needs 64 siblings, but has 2" "${command[@]}"
sed 's/^chunks:.*/chunks: 18446744073709551616/' proof >edited
rejects "'chunks:' is not a number" "${command[@]}"
sed 's/^indices:.*/indices: [18446744073709551615]/' proof >edited
rejects "there is no chunk 18446744073709551615" "${command[@]}"

# Each of these indices would stand for 4 KiB.
{ cat proof && echo "indices: $(seq -s , 0 99999)"; } >edited
rejects "there is no chunk 3 in a tree of 3" "${command[@]}"
{ cat proof && echo "indices: $(seq -s , 0 99999 | sed 's/[0-9]\+/0/g')"; } >edited
rejects "chunk 0 is repeated" "${command[@]}"

printf 'key: %064d\nbitmask: %s\nsiblings: %s\n' 0 "$(printf 'f%.0s' {1..64})" $all >edited
run 1 hemera sparse verify edited "$root" --threads 1
contains "$out" "sparse verify: FAILED"
