#!/usr/bin/env bash
# A batch on the GPU, whose failure is no witness's fault.
# shellcheck source=tests/cli/common.sh
. cli/common.sh

witnesses in 20
through env "${shim[@]}" SHIM_HANG_AT_SYNC=1 -- \
    refuses 1 "the batch stopped with" prove "$key" --batch in out --device gpu
contains "$out" " 0 failed"
if grep wtns "$err"; then fail "a witness was blamed"; fi

run 0 prove "$key" --batch in out --device gpu
all_proved out 20
