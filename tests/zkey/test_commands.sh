#!/usr/bin/env bash
# `wezk zkey` against the files that snarkjs made, and against tampered ones.
# shellcheck source=tests/support/support.sh
. support/support.sh
data=$PWD/data/ceremony keys=$PWD/data/groth16
beacon=0102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
export WEZK_DEVICE=cpu
cd "$work"

same() {
    cmp "$1" "$2" || fail "$1 is not $2"
}

# flipped FILE OFFSET COPY: copy it with one bit changed. A negative offset counts from the end.
flipped() {
    local offset=$(($2 < 0 ? $(wc -c <"$1") + $2 : $2)) byte
    byte=$(od -An -tu1 -j "$offset" -N1 "$1")
    cat "$1" >"$3"
    printf '%b' "\\x$(printf %02x $((byte ^ 1)))" | dd of="$3" bs=1 seek="$offset" conv=notrunc 2>/dev/null
}

# refuses_output TEXT ARGUMENTS...: the command fails, and leaves no file named "out".
refuses_output() {
    refuses 1 "$@"
    [ ! -e out ] || fail "wezk ${*:2} left its output"
}

for curve in bn254 bls12381; do
    theirs=$data/$curve
    rm -f ./*

    # ---- What is deterministic ----
    run 0 zkey export bellman "$theirs/key1.zkey"
    same circuit.mpcparams "$theirs/challenge.mpcparams"
    run 0 zkey import bellman "$theirs/key1.zkey" "$theirs/response.mpcparams" key2.zkey -n=Zoë
    same key2.zkey "$theirs/key2.zkey"
    run 0 zkey beacon key2.zkey key3.zkey $beacon 10 "-n=Final beacon"
    same key3.zkey "$theirs/key3.zkey"
    run 0 zkey verify "$theirs/circuit.r1cs" "$theirs/final.ptau" key3.zkey
    same "$out" "$theirs/key3.txt"
    run 0 zkey verify init "$theirs/key0.zkey" "$theirs/final.ptau" key3.zkey
    same "$out" "$theirs/key3.txt"

    # ---- Our own secrets, which the same entropy does not repeat ----
    run 0 zkey contribute key3.zkey key4.zkey -e=same --name Bob
    tail -n 4 "$out" >published
    run 0 zkey contribute key3.zkey other.zkey -e=same --name Bob
    ! cmp -s key4.zkey other.zkey || fail "a contribution was repeated"
    run 0 zkeb key4.zkey challenge
    run 0 zkey bellman contribute $curve challenge first
    run 0 zkbc $curve first second </dev/zero # which would never end a line
    run 0 zkib key4.zkey second key6.zkey -n=Both
    run 0 zkvi "$theirs/key0.zkey" "$theirs/final.ptau" key6.zkey
    contains "$out" "contribution #6 Both:"
    contains "$out" "contribution #5 Both:"
    grep -A 4 "contribution #4 Bob:" "$out" | tail -n 4 | same - published
    run 0 prove key6.zkey "$keys/unused-$curve/witness.wtns"
    run 0 verify key6.zkey public.json proof.json

    refuses_output "second: its contribution 4 is not the key's" zkib other.zkey second out
    refuses_output "it has 4 contributions, but the key has 6" zkib key6.zkey challenge out
    refuses_output "challenge: it has no contribution that the key lacks" zkib key4.zkey challenge out
    refuses_output "second: it has no contribution that the key lacks" zkib key6.zkey second out
done

# ---- Tampered files ----

# section_end FILE ID: the offset just past that section.
section_end() {
    local at=12 id length
    while read -r id length _ < <(od -An -tu4 -j "$at" -N 12 "$1"); do
        at=$((at + 12 + length))
        if [ "$id" = "$2" ]; then echo "$at" && return; fi
    done
}

# Setup makes the points to compare a few at a time, and the last of them count too.
for section in 3 4 5 6 7; do
    flipped "$theirs/key3.zkey" $(($(section_end "$theirs/key3.zkey" $section) - 8)) last.zkey
    refuses 1 "of section $section" zkey verify "$theirs"/{circuit.r1cs,final.ptau} last.zkey --tune slice-log=3
    contains "$err" "is not the circuit's"
done

declare -A causes=(
    [beacon]="contribution 3 (Final beacon): its secret is not the one that its beacon gives"
    [coefficient]="term 0 of section 4 (coefficients) is not"
    [delta-g2]="its header has one delta in G1 and another in G2"
    [h-point]="section 9 (H) is not"
    [h-subgroup]="point 7 of section 9 (H) is not in the prime-order subgroup"
    [l-point]="section 8 (C) is not"
    [l-subgroup]="point 0 of section 8 (C) is not in the prime-order subgroup"
    [proof]="contribution 1 (Alice): its proof of knowledge does not hold"
    [secret-one]="anyone can forge proofs for it: its delta equals its gamma"
    [transcript]="contribution 1 (Alice): its transcript hash"
    [alpha]="its vk_alpha_1 is not the key's"
    [old-record]="contribution 1: its transcript hash"
)
for file in "$data"/*/reject/*.{zkey,mpcparams}; do
    theirs=${file%/reject/*} name=${file##*/}
    cause="$name: ${causes[${name%.*}]}"
    if [[ $name == *.mpcparams ]]; then
        refuses_output "$cause" zkib "$theirs/key1.zkey" "$file" out
        continue
    fi
    refuses 1 "$cause" zkvi "$theirs/key0.zkey" "$theirs/final.ptau" "$file"
    refuses 1 "$cause" zkv "$theirs/circuit.r1cs" "$theirs/final.ptau" "$file"
    [ ! -s "$out" ] || fail "hashes were printed for $name"
    # No secret touches a bad point, or joins a broken chain.
    [[ $name != @(*-subgroup|proof|transcript|delta-g2).zkey ]] || refuses_output "$cause" zkc "$file" out
done

theirs=$data/bn254
rm -f ./*
cp "$theirs"/{key0.zkey,key1.zkey,response.mpcparams} .
cp "$theirs/final.ptau" powersoftau.ptau
cp "$theirs/circuit.r1cs" .

# Each list of a response: its first point at these offsets, or a valid point in that place.
declare -A lists=([ic]=580 [h]=904 [l]=1356 [a]=1872 [b_g1]=2708 [b_g2]=3544)
for list in "${!lists[@]}"; do
    flipped response.mpcparams $((lists[$list] + 20)) bad
    refuses_output "bad: point 0 of the list $list is not" zkib key1.zkey bad out
done
for list in h l; do
    flipped response.mpcparams $((lists[$list] + 20)) bad
    refuses_output "bad: point 0 of the list $list is not on the curve" zkbc bn128 bad out
    dd if=response.mpcparams of=bad bs=1 count=64 seek="${lists[$list]}" conv=notrunc 2>/dev/null
    refuses_output "bad: the list $list is not the key's, divided" zkib key1.zkey bad out
done
head -c 5000 response.mpcparams >bad
refuses_output "bad: truncated: the list b_g2" zkib key1.zkey bad out
cat response.mpcparams response.mpcparams >bad
refuses_output "bad: it has 6044 bytes after its last record" zkbc bn128 bad out
flipped key0.zkey -5 bad
refuses 1 "key1.zkey: its circuit hash is not the initial key's" zkvi bad powersoftau.ptau key1.zkey
flipped key0.zkey -1 bad
refuses_output "bad: truncated: it claims 16777216 contributions" zkc bad out

# ---- The wrong files ----

refuses 1 "key0.zkey: it has no contribution" zkv circuit.r1cs powersoftau.ptau key0.zkey
refuses 1 "key1.zkey: expected the initial key" zkvi key1.zkey powersoftau.ptau key0.zkey
refuses 1 "its number of wires is 13, but the circuit's is 4" \
    zkv "$keys/multiplier-bn254/circuit.r1cs" powersoftau.ptau key1.zkey
refuses 1 "its curve is bn254, but the circuit's is bls12-381" \
    zkv "$data/bls12381/circuit.r1cs" powersoftau.ptau key1.zkey
refuses 1 "bn254_8.ptau: the key was not made from these powers" zkvi key0.zkey "$keys/ptau/bn254_8.ptau" key1.zkey
refuses 1 "final.ptau: it is for bls12-381" zkvi key0.zkey "$data/bls12381/final.ptau" key1.zkey
refuses 1 "its power is 3, but the key needs at least 6" \
    zkvi "$keys/poly-bn254/circuit_0000.zkey" powersoftau.ptau "$keys/poly-bn254/circuit.zkey"
refuses_output "response.mpcparams: it is for bn254, not bls12-381" zkbc bls12381 response.mpcparams out
refuses_output "but this is a ceremony's exchange file" zkib response.mpcparams key1.zkey out
refuses_output "zkey file is not groth16" zkc "$keys/wrong-protocol/plonk.zkey" out
run 0 setup --insecure circuit.r1cs one-party.zkey
refuses_output "this is a one-party key" zkc one-party.zkey out

# ---- Beacons alone ----

run 0 zkb key0.zkey beacon.zkey c0ffee 11
refuses 0 "warning: every contribution to beacon.zkey is a beacon" zkvi key0.zkey powersoftau.ptau beacon.zkey
refuses 2 "a beacon is 1 to 255 bytes" zkb key0.zkey out c0ffe 11
refuses 2 "a beacon's exponent" zkb key0.zkey out c0ffee nine
run 0 pt2 "$theirs/beacon_only.ptau" public.ptau
refuses_output "public.ptau: every contribution to the powers of tau is a beacon" setup circuit.r1cs public.ptau out
run 0 setup circuit.r1cs public.ptau public0.zkey --insecure-ptau
run 0 zkc public0.zkey public1.zkey
refuses 1 "public.ptau: every contribution to it is a beacon" zkv circuit.r1cs public.ptau public1.zkey
refuses 1 "public.ptau: every contribution to it is a beacon" zkvi public0.zkey public.ptau public1.zkey

# ---- Files that must not be lost ----

refuses 1 "which this command also uses" zkc key1.zkey key1.zkey --force
refuses 1 "has contributions that cannot be made again" zkc key0.zkey key1.zkey
refuses 1 "has contributions that cannot be made again" zkb key0.zkey key1.zkey c0ffee 10
refuses 1 "has contributions that cannot be made again" zkib key1.zkey response.mpcparams beacon.zkey
refuses 1 "may have contributions that cannot be made again" zkeb key1.zkey response.mpcparams
refuses 1 "may have contributions that cannot be made again" zkbc bn128 "$theirs/challenge.mpcparams" response.mpcparams
same key1.zkey "$theirs/key1.zkey"
same response.mpcparams "$theirs/response.mpcparams"
run 0 zkc key1.zkey beacon.zkey --force

# ---- Spellings, defaults and streams ----

cp key0.zkey circuit_0000.zkey
"$WEZK" zkc key0.zkey /dev/stdout 2>"$err" | cat >circuit_final.zkey
contains "$err" "Contribution Hash:"
for spelling in "zkey verify" "zkey verify r1cs" zkv zkvr "zkey verify init" zkvi "ZKey Verify -v"; do
    # shellcheck disable=SC2086
    run 0 $spelling
    [ "$(tail -n 1 "$out")" = "ZKey Ok!" ] || fail "$spelling did not end well"
done
