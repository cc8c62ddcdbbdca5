#!/usr/bin/env bash
# The coordinator's commands in docs/ceremony.md work as they stand, but for a smaller power.
# shellcheck source=tests/support/support.sh
. support/support.sh
circuit=$PWD/data/groth16/multiplier-bn254
sed -n '/^## For a coordinator/,/^## Commands/{/^wezk /p}' ../docs/ceremony.md |
    sed 's/ bn128 12 / bn128 2 /' >"$work/steps"
cd "$work"
cp "$circuit/circuit.r1cs" .

export WEZK_DEVICE=cpu BEACON=0123456789abcdef
PATH=$(dirname "$WEZK"):$PATH bash -eu steps </dev/null >"$out" 2>"$err" || fail "a step failed"
contains "$out" "Powers of Tau Ok!"
contains "$out" "ZKey Ok!"
run 0 prove circuit_final.zkey "$circuit/witness.wtns" proof.json public.json
run 0 verify verification_key.json public.json proof.json
