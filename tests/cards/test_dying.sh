#!/usr/bin/env bash
# A card that is lost in a submission or in a wait, where wgpu-native aborts.
# shellcheck source=tests/cards/common.sh
. cards/common.sh
# shellcheck source=tests/cli/common.sh
. cli/common.sh
export WEZK_CACHE_DIR=$work/cache
# After an abort nothing may call wgpu-native, so what the lost device held is never freed.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0
cause="Test card: the device was lost in the middle of its work"

# ---- At each of a job's submissions, from the known-answer test on ----

seq 4000 >data
run 0 hemera <data
mv "$out" root
run 0 hemera --device gpu "${eager[@]}" <data # The card is measured here, once.
cmp root "$out" || fail "the card's root is wrong"

for CARD_DIES_IN_WAIT in 0 1; do
    export CARD_DIES_IN_WAIT
    for ((at = 1; ; at += 3)); do
        # A pipe cannot be read twice.
        CARD_DIES_AT=$at run 0 hemera --device auto "${eager[@]}" < <(cat data)
        cmp root "$out" || fail "the root is wrong after a loss at $at"
        grep -qF "$cause" "$err" || break
        contains "$err" "the GPU was lost, but the work is complete"
    done
    [ "$at" -gt 10 ] || fail "the card died only until submission $at"
    CARD_DIES_AT=7 refuses 1 "$cause" hemera --device gpu "${eager[@]}" data
done
unset CARD_DIES_IN_WAIT

WEZK_CACHE_DIR='' CARD_DIES_AT=15 run 0 hemera --device auto "${eager[@]}" <data
contains "$err" "no GPU: $cause"

# The trace of such a job is still written.
CARD_DIES_AT=7 run 0 hemera --device auto "${eager[@]}" --trace trace.json <data
cmp root "$out" || fail "the root is wrong under a trace"
contains "$err" "CPU after all: $cause"
contains trace.json '"the tree"'

# ---- In a batch ----

witnesses in 12
# On a busy machine the card is measured as slow, and a proof is then cut into more submissions.
for ((at = 45; ; at *= 2)); do
    CARD_DIES_AT=$at refuses 1 "$cause" prove "$key" --batch in stopped --device gpu "${eager[@]}"
    grep -q '^0 proved' "$out" || break
done
grep -qE '^[1-9] proved, 0 kept, 0 failed' "$out" || fail "the card did not die in mid-batch"
CARD_DIES_AT=$at run 0 prove "$key" --batch in proofs --device auto "${eager[@]}"
contains "$err" "the key: CPU after all: $cause"
all_proved proofs 12

# ---- Any other abort is still the end ----

mkfifo never
ulimit -c 0
"$WEZK" hemera never &
exec 3>never # This waits until the command has opened it, and so has set its handler.
kill -ABRT $!
status=0
wait $! 2>/dev/null || status=$?
[ "$status" = 134 ] || fail "SIGABRT gave the status $status"
