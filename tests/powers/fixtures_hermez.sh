#!/usr/bin/env bash
# A file that was cut down from the Hermez ceremony of power 28 verifies, and can be cut again.
# shellcheck source=tests/support/support.sh
. support/support.sh
cp "$WEZK_FIXTURES/third-party/hermez-ptau-08/powersOfTau28_hez_final_08.ptau" "$work/hez.ptau"
cd "$work"

run 0 powersoftau verify hez.ptau
contains "$out" "Contribution #1: weijie"
contains "$out" "Contribution #55: "
contains "$out" "Powers of Tau Ok!"
run 0 powersoftau truncate hez.ptau
run 0 powersoftau verify hez_07.ptau

# Preparing gives the published Lagrange points, but for the top block, which needs one more power.
run 0 powersoftau prepare phase2 hez.ptau again.ptau
cmp <(tail -c $((511 * 256)) hez.ptau) <(tail -c $((511 * 256)) again.ptau)
run 0 powersoftau verify again.ptau
