#!/usr/bin/env bash
# The benchmarks run, check themselves and report what they promise. Nothing here is timed.
# shellcheck source=tests/support/support.sh
. support/support.sh

# Whether a section of a .zkey holds COUNT points of SIZE bytes, all distinct and none infinite.
distinct_points() {
    local file=$1 section=$2 size=$3 count=$4 at=12 id length
    while read -r id length _ < <(od -An -tu4 -j "$at" -N 12 "$file") && [ "$id" != "$section" ]; do
        at=$((at + 12 + length))
    done
    [ "$(od -An -v -tx8 -w"$size" -j $((at + 12)) -N "$length" "$file" | grep '[1-9a-f]' |
        sort -u | wc -l)" = "$count" ]
}

for form in "bn254 dense 64 8 254 256" "bls12-381 bits 96 13 8190 8190"; do
    read -r curve witness size log constraints wires <<<"$form"
    dir=$work/$curve
    run 0 bench groth16 --device cpu --curve "$curve" --witness "$witness" --log-n "$log" \
        --runs 1 --write "$dir" --json
    for member in "\"constraints\": $constraints," "\"wires\": $wires," cold_ms warm_ms host_verify_ms; do
        contains "$out" "$member"
    done
    run 0 check "$dir/circuit.r1cs" "$dir/witness.wtns"
    run 0 prove "$dir/circuit.zkey" "$dir/witness.wtns" "$work/proof.json" "$work/public.json" \
        --device cpu --trace "$work/trace.json"
    contains "$work/trace.json" '"ph":"X","name":"verify"'
    distinct_points "$dir/circuit.zkey" 5 "$size" "$wires" || fail "A's bases are not distinct"
    distinct_points "$dir/circuit.zkey" 6 "$size" "$wires" || fail "B's bases are not distinct"
done
bits=$(od -An -v -tx8 -w32 -j 76 "$work/bls12-381/witness.wtns" | grep -cE '^ 0{15}[01]( 0{16}){3}$')
[ $((100 * bits / 8190)) = 89 ] || [ $((100 * bits / 8190)) = 90 ] || fail "$bits wires are bits"

own=(data/groth16/bellman/{circuit.params,witness.wtns} --r1cs data/groth16/bellman/circuit.r1cs)
run 0 bench groth16 "${own[@]}" --device cpu --runs 1 --json
for member in '"curve": "bls12-381", "wires": 99,' warm_ms; do contains "$out" "$member"; done
refuses 1 "Invalid witness length" bench groth16 data/groth16/poly-bn254/circuit.zkey \
    "$work/bn254/witness.wtns" --device cpu
refuses 2 "a KEY needs its WITNESS" bench groth16 "${own[0]}"
refuses 2 "--log-n is for a circuit of the benchmark's own" bench groth16 "${own[@]}" --log-n 8

run 0 bench verify --proofs 3 --curve bls12-381
contains "$out" batch_ms
run 0 bench msm --device cpu --log-n 5 --group g2 --scalars equal
contains "$out" warm_ms
run 0 bench ntt --device gpu --log-n 5 --inverse
contains "$out" on_device_ms
run 0 bench field --device gpu --log-n 6
contains "$out" billion_g2_additions_per_s
refuses 1 "needs a GPU" bench field --device cpu
refuses 2 "bench has no 'sorting'" bench sorting
refuses 2 "--curve takes bn254 or bls12-381" bench msm --curve secp256k1

run 0 bench ceremony --device cpu --log-n 8 --write "$work/ceremony" --json
for member in '"power": 8,' prepare_ms zkey_verify_init_ms; do contains "$out" "$member"; done
run 0 zkey verify "$work"/ceremony/{circuit.r1cs,prepared.ptau,circuit_0001.zkey}
