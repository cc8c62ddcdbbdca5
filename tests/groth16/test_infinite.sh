#!/usr/bin/env bash
# Rerandomising would leave an infinite A infinite, and so tell the key's maker which witness it was.
# shellcheck source=tests/support/support.sh
. support/support.sh
cd "$work"

mkdir in
"$WEZK_TOOLS/groth16.infinite" key.zkey in/1.wtns
cp in/{1,2}.wtns

# hidden FOLDER: its two proofs are valid, and have no coordinate in common.
hidden() {
    for n in 1 2; do run 0 verify key.zkey "$1/$n".{public,proof}.json --insecure; done
    [ "$(cat "$1"/?.proof.json | grep -oE '[0-9]{50,}' | sort -u | wc -l)" = 16 ] ||
        fail "the proofs are not blinded"
    rm -r "$1"
}

for engine in "${engines[@]}"; do
    mkdir single
    for n in 1 2; do
        # shellcheck disable=SC2086
        run 0 prove key.zkey in/1.wtns single/$n.{proof,public}.json --verbose $engine
        contains "$err" "loading it again, with B in G1"
    done
    hidden single
    # shellcheck disable=SC2086
    run 0 prove key.zkey --batch in batch $engine
    hidden batch
done
