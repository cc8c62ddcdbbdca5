#!/usr/bin/env bash
# Every command that writes, against a full disk, an unwritable folder, a kill and its own inputs.
# shellcheck source=tests/cli/common.sh
. cli/common.sh

mkdir in
cp "$multiplier"/{circuit.zkey,circuit.r1cs,witness.wtns,proof.json} "$data/../fft/c8.npy" in
cp "$data/ptau/bn254_8.ptau" in/powers
seq 5000 >in/data
run 0 hemera encode in/data
root=$(cut -d' ' -f1 "$out")
cp -r in originals

# The limit would cut the messages short too, so they go through a pipe.
# shellcheck disable=SC2016
limited=(bash -o pipefail -c 'prlimit --fsize=10 "$@" 2>&1 | cat >&2' -)
old='{"traceEvents":[]}'

# unharmed FILE PREFIX... -- CHECK...: neither an empty folder nor an older FILE in it is changed.
unharmed() {
    local file=$1
    rm -rf to && mkdir to
    through "${@:2}"
    holds to
    echo "$old" >"to/$file"
    through "${@:2}"
    holds to "$file"
    [ "$(cat "to/$file")" = "$old" ] || fail "the older $file was changed"
}

# survives FILE ARGUMENTS...: they write to/FILE, and no fault leaves a part of it.
survives() {
    local file=$1
    shift
    unharmed "$file" "${limited[@]}" -- refuses 1 "File too large" "$@"
    unharmed "$file" env "${shim[@]}" SHIM_FULL_AT_SYNC=1 -- refuses 1 "No space left" "$@"
    unharmed "$file" env "${shim[@]}" SHIM_FULL_AT_SYNC=1 SHIM_NO_UNNAMED=1 -- run 1 "$@"
    unharmed "$file" env "${shim[@]}" SHIM_KILL_AT_SYNC=1 -- run 137 "$@" 2> >(grep -v Killed >&2)
    # shellcheck disable=SC2016
    unharmed "$file" bash -c 'chmod a-w to; "$@"; status=$?; chmod u+w to; exit $status' - \
        "${unprivileged[@]}" -- refuses 1 "Permission denied" "$@"

    through env "${shim[@]}" SHIM_NO_UNNAMED=1 -- run 0 "$@"
    if cmp -s "to/$file" - <<<"$old"; then fail "$file was not written"; fi
    run 0 "$@"
    if compgen -G 'to/.wezk*'; then fail "a draft was left"; fi
}

survives proof prove in/circuit.zkey in/witness.wtns to/proof to/public
survives witness.proof.json prove in/circuit.zkey --batch in to
survives key setup in/circuit.r1cs in/powers to/key
survives key setup --insecure in/circuit.r1cs to/key
survives vkey export vkey in/circuit.zkey to/vkey
survives proof export proof in/proof.json to/proof
survives array fft in/c8.npy to/array
survives stream hemera encode in/data -o to/stream
survives tree hemera outboard in/data -o to/tree
survives data hemera decode in/data.hemera "$root" -o to/data
survives trace check in/circuit.r1cs in/witness.wtns --trace to/trace
run 0 kernels listed
survives "$(basename "$(head -n 1 "$out")")" kernels to

# A proof never appears without its public signals.
pair=(prove in/circuit.zkey in/witness.wtns to/proof to/public)
unharmed proof env "${shim[@]}" SHIM_FULL_AT_SYNC=2 -- refuses 1 "to/public: No space" "${pair[@]}"
unharmed proof env "${shim[@]}" SHIM_KILL_AT_SYNC=2 -- run 137 "${pair[@]}" 2> >(grep -v Killed >&2)

# spares INPUT ARGUMENTS...: with that input as their last, by any name, they are refused.
spares() {
    local input=$1 name
    ln -sf "$input" symbolic
    ln -f "$input" hard
    for name in "$input" "$work/in/../$input" symbolic hard; do
        refuses 1 "writing it would replace" "${@:2}" "$name"
    done
    diff -r in originals || fail "an input was changed"
}

for input in in/{circuit.zkey,witness.wtns,circuit.r1cs}; do
    spares "$input" prove --r1cs in/circuit.r1cs in/circuit.zkey in/witness.wtns
    spares "$input" prove --r1cs in/circuit.r1cs in/circuit.zkey in/witness.wtns to/proof
done
spares in/circuit.r1cs setup in/circuit.r1cs in/powers
spares in/powers setup in/circuit.r1cs in/powers
spares in/circuit.r1cs setup --insecure in/circuit.r1cs
spares in/circuit.zkey export vkey in/circuit.zkey
spares in/proof.json export proof in/proof.json
spares in/c8.npy fft in/c8.npy
spares in/data hemera encode in/data -o
spares in/data hemera outboard in/data -o
spares in/data.hemera hemera decode in/data.hemera "$root" -o
refuses 1 "writing it would replace" hemera outboard - -o hard <in/data.hemera
echo "$old" | tee in/trace >originals/trace
spares in/trace hemera in/trace --trace
refuses 1 "writing it would replace" "${pair[@]}" --trace to/public

dash="write /dev/stdout for standard output"
refuses 1 "$dash" prove in/circuit.zkey in/witness.wtns - to/public
refuses 1 "$dash" prove in/circuit.zkey --batch in -
refuses 1 "$dash" kernels -
[ ! -e ./- ] || fail "a file named - was made"
