#!/usr/bin/env bash
# wezk devices --test, on the machine's best adapter and on cards that die or are wrong.
# shellcheck source=tests/support/support.sh
. support/support.sh

run 0 devices --test --device gpu:0
contains "$out" "every answer is right"
contains "$out" "millions of products a second"
time='+[0-9]+\.[0-9]+'
grep -qE "^  proof, bls12-381 $time $time $time +-$" "$out" || fail "a tier was left out"
[ "$(grep -cE "^  [A-Za-z].* $time $time $time" "$out")" = 8 ] || fail "a trial was left out"
refuses 1 "there is no adapter 99" devices --test --device gpu:99

# shellcheck source=tests/cards/common.sh
. cards/common.sh
CARD_DIES_AT=2 run 1 devices --test --portable
contains "$out" "portable tier: Test card: the device was lost"
contains "$out" "faults: 1"

# This one passes the known-answer test, and does nothing after it.
CARD_IS_SOFTWARE=1 CARD_IDLE_FROM=8 run 1 devices --test --portable
[ "$(grep -cE "^  [A-Za-z].* $time +(WRONG|FAILED) " "$out")" = 8 ] || fail "a wrong answer passed"
contains "$out" "faults: 8"
