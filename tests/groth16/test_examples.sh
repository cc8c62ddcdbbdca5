#!/usr/bin/env bash
# The demo and the example programs.
# shellcheck source=tests/support/support.sh
. support/support.sh
examples=${WEZK%/*}/examples
folder=data/groth16/multiplier-bn254

../scripts/demo "$WEZK" "$work/demo" >"$out" 2>"$err" || fail "the demo failed"
contains "$out" '"33"'
contains "$out" OK

"$examples/cubic" >"$out" || fail "cubic failed"
contains "$out" OK

"$examples/prove" $folder/{circuit.zkey,witness.wtns,witness.wtns} >"$out" || fail "prove failed"
[ "$(grep -c pi_a "$out")" = 2 ] || fail "expected two proofs"
