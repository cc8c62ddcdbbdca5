"""snarkrs, a whole prover with a WebGPU back end, timed by its own benchmark."""

import csv
import statistics

from bench import Bench
from results import BN254, Figures, Key
from whole import Circuit, dense_circuit

SIZES = (16, 20)
RUNS = 9

# Left to itself, it would prove on the CPU after a failure.
ON_WEBGPU = ("--backend", "wgpu", "--fallback", "false")


def warm_proof(circuit: Circuit) -> Figures | str:
    """It verifies each proof outside the time that it reports."""
    bench, folder = circuit.bench, circuit.folder
    if failure := circuit.prove(bench.provers["snarkrs"], sample=False).failure:
        return failure
    (folder / "circuit.wtns").symlink_to("witness.wtns")
    times = folder / "times.csv"
    what = ("--artifacts", folder.parent, "--variant", folder.name, "--mode", "warm")
    how = ("--backend", "wgpu", "--reps", str(1 + RUNS), "--csv", times)
    if failure := bench.run(*bench.provers["snarkrs"].program, "bench", *what, *how).failure:
        return failure
    rows = list(csv.DictReader(times.read_text(encoding="utf-8").splitlines()))
    return {"ms": statistics.median(float(row["ms"]) for row in rows[1:])}


def dense(bench: Bench) -> None:
    for log_n in bench.sizes(SIZES) if "snarkrs" in bench.provers else ():
        outcome = warm_proof(dense_circuit(bench, BN254, log_n))
        bench.record(Key("snarkrs", "proof", BN254, log_n), outcome)
