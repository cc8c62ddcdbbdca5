#!/usr/bin/env bash
# Zcash's Sapling Output files in WEZK_FIXTURES, through the command.
# shellcheck source=tests/support/support.sh
. support/support.sh
cd "$WEZK_FIXTURES/bellman"

for key in sapling-output.params sapling-output.vk verification_key.json; do
    run 0 verify $key chain_public.json chain_proof.bin
    run 0 verify $key chain_public.json chain_proof.json
    refuses 1 "pairing check fails" verify $key public.json chain_proof.bin
done
run 0 export vkey sapling-output.params "$work/key.vk"
cmp "$work/key.vk" sapling-output.vk
run 0 export proof chain_proof.json "$work/proof.bin"
cmp "$work/proof.bin" chain_proof.bin

run 0 prove sapling-output.params witness.wtns "$work"/{proof,public}.json --r1cs circuit.r1cs
snarkjs groth16 verify verification_key.json "$work"/{public,proof}.json

refuses 1 "zkey export bellman" prove snarkjs-export.mpcparams \
    ../poly-bls12381/witness.wtns "$work"/{proof,public}.json --r1cs ../poly-bls12381/circuit.r1cs
