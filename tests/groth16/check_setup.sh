#!/usr/bin/env bash
# `wezk setup` writes snarkjs's key on both sides of 2^15 rows, where snarkjs hashes one point too
# many, and when that point lies beyond the file's powers.
# shellcheck source=tests/support/support.sh
. support/support.sh
data=$PWD/data/groth16
cd "$work"

for sizes in "bn254 14 14 1100" "bn254 16 15 100" "bn254 15 15 100" "bls12-381 15 15 100"; do
    read -ra arguments <<<"$sizes"
    "$WEZK_TOOLS/groth16.ceremony" "${arguments[@]}" powers.ptau circuit.r1cs
    snarkjs groth16 setup circuit.r1cs powers.ptau theirs.zkey >/dev/null
    run 0 setup circuit.r1cs powers.ptau ours.zkey
    cmp ours.zkey theirs.zkey || fail "the keys differ for $sizes"
done

# A ceremony can go on from our key.
run 0 setup "$data/unused-bn254/circuit.r1cs" "$data/ptau/bn254_8.ptau" first.zkey
snarkjs zkey contribute first.zkey second.zkey -e=test >/dev/null
snarkjs zkey verify "$data/unused-bn254/circuit.r1cs" "$data/ptau/bn254_8.ptau" second.zkey >/dev/null
run 0 prove second.zkey "$data/unused-bn254/witness.wtns" proof.json public.json
