#!/usr/bin/env bash
# `wezk setup` from a ptau: the GPU writes the CPU's key, and points outside the subgroup are refused.
# shellcheck source=tests/support/support.sh
. support/support.sh
cd "$work"

# The circuit's constants are wide terms of a short column at the first size, and a long column at
# the second.
for sizes in "7 7 100" "11 11 1100"; do
    read -ra arguments <<<"$sizes"
    "$WEZK_TOOLS/groth16.ceremony" bn254 "${arguments[@]}" powers.ptau circuit.r1cs
    for device in cpu gpu; do
        run 0 setup circuit.r1cs powers.ptau "$device${arguments[0]}.zkey" --device $device
    done
    cmp "gpu${arguments[0]}.zkey" "cpu${arguments[0]}.zkey" || fail "the keys differ for $sizes"
done

# Made a few wires at a time, the key is the same.
run 0 setup circuit.r1cs powers.ptau batches.zkey --device cpu --tune slice-log=5
cmp batches.zkey cpu11.zkey || fail "the key depends on its batches"

# The file's last point becomes (0, 2), which has order 3. An empty section of 16 bytes follows it.
two=4f550600000013320500c4d618003cb951bbddb00d5e6057cb9b1fed2165258b032c6201798df26c8ce281bb9dabeb11
"$WEZK_TOOLS/groth16.ceremony" bls12-381 3 3 4 powers.ptau circuit.r1cs
{
    head -c $(($(wc -c <powers.ptau) - 96 - 16)) powers.ptau
    head -c 48 /dev/zero
    for ((i = 0; i < ${#two}; i += 2)); do printf '%b' "\\x${two:i:2}"; done
    tail -c 16 powers.ptau
} >stray.ptau
refuses 1 "stray.ptau: Lagrange point 7 of 8 in G1 times beta is not in the prime-order subgroup" \
    setup circuit.r1cs stray.ptau none.zkey
