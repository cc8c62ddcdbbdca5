#!/usr/bin/env bash
# One ceremony on each curve in which wezk and snarkjs take turns, and which both then verify.
# shellcheck source=tests/support/support.sh
. support/support.sh
data=$PWD/data/groth16
cd "$work"

for curve in bn254 bls12381; do
    mkdir "$work/$curve"
    cd "$work/$curve"
    circuit=$data/poly-$curve ptau=$data/ptau/${curve}_8.ptau
    # The name is cut at 64 UTF-16 units, which is within its last character.
    name="$(printf 'é%.0s' {1..63})😀"

    run 0 zkey contribute "$circuit/circuit_0000.zkey" 1.zkey -n=Ours --device gpu
    snarkjs zkey contribute 1.zkey 2.zkey -n=Theirs -e=text >/dev/null

    run 0 zkey export bellman 2.zkey 2.mpcparams --device gpu
    snarkjs zkey export bellman 2.zkey theirs.mpcparams
    cmp 2.mpcparams theirs.mpcparams
    snarkjs zkey bellman contribute $curve 2.mpcparams 3.mpcparams -e=text >/dev/null
    run 0 zkey bellman contribute $curve 3.mpcparams 4.mpcparams
    run 0 zkey import bellman 2.zkey 4.mpcparams 4.zkey --device gpu
    snarkjs zkey import bellman 2.zkey 4.mpcparams theirs-4.zkey
    cmp 4.zkey theirs-4.zkey

    run 0 zkey beacon 4.zkey 5.zkey c0ffee 12 "-n=$name"
    snarkjs zkey beacon 4.zkey theirs-5.zkey c0ffee 12 "-n=$name" >/dev/null
    cmp 5.zkey theirs-5.zkey

    run 0 zkey verify "$circuit/circuit.r1cs" "$ptau" 5.zkey
    snarkjs zkvi "$circuit/circuit_0000.zkey" "$ptau" 5.zkey | sed 's/.*snarkJS[^ ]* //' | cmp - "$out"
    run 0 prove 5.zkey "$circuit/witness.wtns"
done
