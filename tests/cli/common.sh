# shellcheck shell=bash
# What the tests of outputs, batches and wezk-mpi share. They end up in an empty folder.
# shellcheck source=tests/support/support.sh
. support/support.sh
export WEZK_DEVICE=cpu
data=$PWD/data/groth16
multiplier=$data/multiplier-bn254
key=$multiplier/circuit.zkey
cd "$work" || exit

# `env "${shim[@]}" SETTING COMMAND` runs a command under shim.c.
# shellcheck disable=SC2034
shim=("LD_PRELOAD=$WEZK_TOOLS/cli.shim.so" ASAN_OPTIONS=verify_asan_link_order=0)

# A prefix for a command: root may write anywhere, until it gives up that power.
unprivileged=(env)
# shellcheck disable=SC2034
if [ "$(id -u)" = 0 ]; then unprivileged=(setpriv --{inh-caps,bounding-set}"=-dac_override,-dac_read_search"); fi

# through PREFIX... -- CHECK...: a check such as `run` or `refuses`, with PREFIX before the command.
through() {
    local prefix=()
    while [ "$1" != -- ]; do prefix+=("$1") && shift; done
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${prefix[@]}" "$WEZK")" >"$work/.through"
    chmod +x "$work/.through"
    WEZK=$work/.through "${@:2}"
}

# holds FOLDER NAME...: and nothing else, not even a hidden file.
holds() {
    [ "$(LC_ALL=C ls -A "$1")" = "$(printf '%s\n' "${@:2}" | LC_ALL=C sort)" ] ||
        fail "$1 holds: $(ls -A "$1")"
}

# witness FILE A B [PRODUCT]: for the multiplier, with numbers below 256.
witness() {
    {
        head -c 76 "$multiplier/witness.wtns"
        for value in 1 "${4:-$(($2 * $3))}" "$2" "$3"; do
            printf '%b' "$(printf '\\x%02x' "$value")" '\0'{,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,}
        done
    } >"$1"
}

# witnesses FOLDER COUNT: N.wtns proves 2 N, from N = 1.
witnesses() {
    mkdir "$1"
    for n in $(seq "$2"); do witness "$1/$n.wtns" "$n" 2; done
}

# proves PREFIX PRODUCT [KEY]: PREFIX.proof.json is a proof of that product.
proves() {
    contains "$1.public.json" "\"$2\""
    "${verifier:-$WEZK}" verify "${3:-$key}" "$1.public.json" "$1.proof.json" >/dev/null ||
        fail "$1.proof.json does not hold"
}

# all_proved FOLDER COUNT: the proofs of `witnesses`, and nothing else.
all_proved() {
    local names=()
    for n in $(seq "$2"); do
        proves "$1/$n" $((2 * n))
        names+=("$n".{proof,public}.json)
    done
    holds "$1" "${names[@]}"
}

# damaged_key FILE: the key with one point of the quotient in place of the next, which loads.
damaged_key() {
    local at
    at=$(LC_ALL=C grep -obUaP '\x09\x00{4}\x01\x00{6}' "$key" | cut -d: -f1)
    cp "$key" "$1"
    dd if="$key" of="$1" bs=1 skip=$((at + 12)) seek=$((at + 76)) count=64 conv=notrunc status=none
}
