#!/usr/bin/env bash
# large.sh BUILD: the Hemera cases that take minutes. Run it in tests/, with BUILD the
# absolute path of the build folder. It needs GNU time.
# shellcheck source=tests/support/support.sh
. support/support.sh
export WEZK=$1/wezk WEZK_TEST_LARGE=1

for name in vectors command_vectors batches; do "$1/tests/hemera.$name"; done

# 5 GiB in at most 512 MiB, from a file and from a pipe. The root is the cyber-hemera crate's.
root=36c797a7589ab7bab05b22c740adc7db8dc6278abf4532b552d8cbe15ee99d65
within_memory() {
    command time -f %M -o "$work/peak" "$WEZK" hemera --profile 32 "$@" >"$out" 2>"$err"
    contains "$out" "$root  "
    [ "$(cat "$work/peak")" -le $((512 * 1024)) ] || fail "$(cat "$work/peak") KiB were used"
}
truncate -s 5G "$work/zeros"
within_memory "$work/zeros"
head -c 5G /dev/zero | within_memory
