#!/usr/bin/env bash
# snarkjs and wezk take turns in one ceremony, and each verifies it and lists the same hashes.
# shellcheck source=tests/support/support.sh
. support/support.sh
export WEZK_DEVICE=cpu

# hashes FILE
hashes() {
    grep $'^\t\t' "$1"
}

for curve in bn128 bls12381; do
    cd "$(mktemp -d -p "$work")"
    run 0 ptn $curve 2 0.ptau
    run 0 ptc 0.ptau 1.ptau "-n=$(printf 'long%.0s' {1..15})..."$'\xf0\x9f\x94\x91' -e=one
    snarkjs ptc 1.ptau 2.ptau -n=snarkjs -e=two >/dev/null

    # Each answers the other's challenge, and imports the other's response.
    run 0 ptec 2.ptau 3.challenge
    snarkjs ptcc $curve 3.challenge -e=three >/dev/null
    run 0 ptir 2.ptau 3.response 3.ptau
    snarkjs ptec 3.ptau 4.challenge >/dev/null
    run 0 ptcc $curve 4.challenge
    snarkjs ptir 3.ptau 4.response 4.ptau -n=wezk >/dev/null
    run 0 ptir 3.ptau 4.response ours.ptau -n=wezk
    cmp 4.ptau ours.ptau

    run 0 ptb 4.ptau 5.ptau "$(printf '%02x' {0..254})" 10 -n=beacon
    run 0 pt2 5.ptau final.ptau
    snarkjs ptv final.ptau >theirs
    contains theirs "Powers of Tau Ok!"
    run 0 ptv final.ptau
    [ "$(hashes "$out" | wc -l)" = 64 ] || fail "five contributions have sixteen hashes"
    diff <(hashes theirs) <(hashes "$out")
done

# snarkjs hashes a long section in pieces, which shows in its record. This is the SHA-256 of the file
# that it writes, far more slowly, for the same arguments.
run 0 ptn bn128 15 large.ptau
run 0 ptb large.ptau large-beacon.ptau c0ffee 10
[ "$(sha256sum <large-beacon.ptau)" = \
    "d538c19757861a74289817b54a34f706ce53188b51d30b89a7363fcd55470c63  -" ] || fail "power 15"
