# shellcheck shell=bash
# What the command-line tests share. They start in tests/, with the command's path in WEZK.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
out=$work/.stdout
err=$work/.stderr

# The options that select each engine and tier; expand one without quotes.
# shellcheck disable=SC2034
engines=("--device cpu" "--device gpu" "--device gpu --portable")

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
    cat "$out" "$err" >&2
    exit 1
}

# run STATUS ARGUMENTS...: run wezk and require that exit status. Its output is in $out and $err.
run() {
    local expected=$1 status=0
    shift
    "$WEZK" "$@" >"$out" 2>"$err" || status=$?
    [ "$status" = "$expected" ] || fail "wezk $* exited with $status, not $expected"
}

# contains FILE TEXT
contains() {
    grep -qF -- "$2" "$1" || fail "expected '$2'"
}

# refuses STATUS TEXT ARGUMENTS...: wezk exits with STATUS and says TEXT on standard error.
refuses() {
    local status=$1 text=$2
    shift 2
    run "$status" "$@"
    contains "$err" "$text"
}
