"""prove.py [DEVICE]: prove that we know two factors of 33, with circuit.zkey and circuit.wasm from
the current folder, made from factors/circuit.circom."""

import sys

import wezk

context = wezk.Context(sys.argv[1] if len(sys.argv) > 1 else "auto")
with wezk.Prover("circuit.zkey", "circuit.wasm", context=context) as prover:
    proof, public_signals = prover.full_prove({"a": 3, "b": 11})
print(public_signals, wezk.verify("circuit.zkey", public_signals, proof))
