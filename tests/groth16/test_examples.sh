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

# The x of 5 G on BN254, from big-integer arithmetic.
"$examples/msm_chain" >"$out" || fail "msm_chain failed"
contains "$out" "1 is 0x17c139df0efee0f766bc0204762b774362e4ded88953a39ce849a8a7fa163fa9"
