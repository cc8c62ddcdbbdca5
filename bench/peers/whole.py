"""The parts of the comparison that time whole processes, from files to a verified proof."""

import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench import Bench, Prover
from process import Command, Finished, run
from results import BN254, CURVES, Figures, Key

SIZES = (12, 14, 16, 18, 20)
COLD_SIZE = 20
SNARKJS_LARGEST = 18
MOST_RUNS = 5
PATIENCE_SECONDS = 1.0
CACHES = ("__GL_SHADER_DISK_CACHE_PATH", "MESA_SHADER_CACHE_DIR", "WEZK_CACHE_DIR")


@dataclass
class Circuit:
    """A folder with a key and a witness, or the reason why they could not be written."""

    bench: Bench
    folder: Path
    failure: str | None

    def prove(
        self,
        prover: Prover,
        inputs: Command = (),
        environment: Mapping[str, str] | None = None,
        *,
        sample: bool,
    ) -> Finished:
        """Time one process, then verify the proof that it left. It starts from the witness, or
        from `inputs`, which are a JSON file and a circuit.wasm."""
        if self.failure:
            return Finished("", f"no key to prove with: {self.failure}")
        proof, public = self.folder / "proof.json", self.folder / "public.json"
        proof.unlink(missing_ok=True)
        key = self.folder / "circuit.zkey"
        files = (*inputs, key) if inputs else (key, self.folder / "witness.wtns")
        command = (*prover.command("fullprove" if inputs else "prove"), *files, proof, public)
        finished = run(command, self.bench.patience(), environment, sample=sample)
        if not finished.failure:
            verify = (self.bench.wezk, "verify", self.folder / "vkey.json", public, proof)
            if failure := run(verify, self.bench.timeout).failure:
                finished.failure = f"its proof does not verify: {failure}"
        return finished

    def time(self, prover: Prover, inputs: Command = ()) -> Figures | str:
        return time_process(partial(self.prove, prover, inputs))


def dense_circuit(bench: Bench, curve: str, log_n: int) -> Circuit:
    folder, failure = bench.folder(curve, log_n), None
    if not (folder / "witness.wtns").exists():  # the last file to be written
        write = ("--curve", curve, "--log-n", str(log_n), "--runs", "0", "--write", folder)
        failure = bench.run(bench.wezk, "bench", "groth16", *write).failure
    export = ("vkey", folder / "circuit.zkey", folder / "vkey.json")
    return Circuit(bench, folder, failure or bench.run(bench.wezk, "export", *export).failure)


def _figures(runs: list[Finished], sampled: Finished) -> Figures:
    return {
        "ms": round(1e3 * statistics.median(finished.seconds for finished in runs), 2),
        "runs": len(runs),
        "peak_rss_mib": round(max(finished.peak_rss_mib for finished in runs), 1),
        "peak_private_mib": round(sampled.peak_private_mib, 1),
    }


def time_process(once: Callable[..., Finished]) -> Figures | str:
    """The first run warms caches and has its memory sampled, and is not timed."""
    first = once(sample=True)
    if first.failure:
        return first.failure
    runs: list[Finished] = []
    while len(runs) < MOST_RUNS and sum(finished.seconds for finished in runs) < PATIENCE_SECONDS:
        runs.append(once(sample=False))
        if runs[-1].failure:
            return runs[-1].failure
    return _figures(runs, first)


def process(bench: Bench) -> None:
    for log_n in bench.sizes(SIZES):
        circuit = dense_circuit(bench, BN254, log_n)
        for who, prover in bench.provers.items():
            if who != "snarkjs" or log_n <= SNARKJS_LARGEST:
                bench.record(Key(who, "process", BN254, log_n), circuit.time(prover))


def cold(bench: Bench) -> None:
    log_n = bench.size(COLD_SIZE)
    for curve in CURVES:
        circuit = dense_circuit(bench, curve, log_n)
        cache = circuit.folder / "caches"
        cache.mkdir()
        environment = dict.fromkeys(CACHES, str(cache))
        finished = circuit.prove(bench.provers["wezk-gpu"], environment=environment, sample=True)
        outcome = finished.failure or _figures([finished], finished)
        bench.record(Key("wezk-gpu", "process-cold", curve, log_n), outcome)
