#!/usr/bin/env bash
# A file that is not a list of checksums is quoted without its control characters.
# shellcheck source=tests/support/support.sh
. support/support.sh

printf '\033[2Jnonsense\n\\\a  bad\\q\n' >"$work/sums"
refuses 1 "malformed line: ?[2Jnonsense" hemera verify "$work/sums"
contains "$err" "malformed escape in the name for ?"
