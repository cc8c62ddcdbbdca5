#!/usr/bin/env bash
# The bytes of circom's own calculator, for the fixtures that have a module, and by both fast methods
# for the circuits that people prove, in WEZK_CIRCUITS.
# shellcheck source=tests/support/support.sh
. support/support.sh

for module in "$WEZK_FIXTURES"/*/circuit.wasm; do
    run 0 witness "$module" "${module%/*}/input.json" "$work/witness.wtns"
    cmp "$work/witness.wtns" "${module%/*}/witness.wtns" || fail "a wrong witness for $module"
    rm "$work/witness.wtns"
done

if [ -z "${WEZK_CIRCUITS:-}" ]; then
    echo 'WEZK_CIRCUITS is not set: using only the fixtures.'
    exit
fi
for packed in "$WEZK_CIRCUITS"/*/circuit.wasm.xz; do
    folder=${packed%/*}
    xz -dc "$packed" >"$work/circuit.wasm"
    "$WEZK_TOOLS/witness.both_ways" "$work/circuit.wasm" "$folder/input.json" "$work"/{one,two}.wtns
    cmp "$work"/{one,two}.wtns || fail "the methods differ on $folder"
    [ "$(sha256sum <"$work/one.wtns" | cut -c -64)" = "$(cut -c -64 "$folder/witness.sha256")" ] ||
        fail "a wrong witness for $folder"
done
