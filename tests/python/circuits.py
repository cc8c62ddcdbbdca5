"""The test data that snarkjs made."""

import json
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"
FACTORS = DATA / "groth16/multiplier-bn254"
FACTORS_FILES = (FACTORS / "circuit.zkey", ROOT / "examples/factors/circuit.wasm")
POLY = DATA / "groth16/poly-bls12381"
POLY_FILES = (POLY / "circuit.zkey", ROOT / "web/test/data/poly-bls12381.wasm")
POLY_INPUTS = ROOT / "web/test/data/poly-bls12381.input.json"


def load(path):
    return json.loads(path.read_text())
