"""The parts of the comparison that time whole processes, from files to a verified proof."""

import statistics
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bench import Bench
from process import Command, Finished, run
from results import BN254, CURVES, Figures, Key

SIZES = (12, 14, 16, 18, 20)
COLD_SIZE = 20
SNARKJS_LARGEST = 18
MOST_RUNS = 5
PATIENCE_SECONDS = 1.0
SHADER_CACHES = ("__GL_SHADER_DISK_CACHE_PATH", "MESA_SHADER_CACHE_DIR")


@dataclass
class Circuit:
    """A folder with a key and a witness, or the reason why they could not be written."""

    bench: Bench
    folder: Path
    failure: str | None

    def prove(
        self, prover: Command, environment: Mapping[str, str] | None = None, *, sample: bool = False
    ) -> Finished:
        """Time one process, then verify the proof that it left."""
        if self.failure:
            return Finished("", f"no key to prove with: {self.failure}")
        proof, public = self.folder / "proof.json", self.folder / "public.json"
        proof.unlink(missing_ok=True)
        files = (self.folder / "circuit.zkey", self.folder / "witness.wtns", proof, public)
        finished = run((*prover, *files), self.bench.patience(), environment, sample=sample)
        if not finished.failure:
            verify = (self.bench.wezk, "verify", self.folder / "vkey.json", public, proof)
            if failure := run(verify, self.bench.timeout).failure:
                finished.failure = f"its proof does not verify: {failure}"
        return finished


def _circuit(bench: Bench, curve: str, log_n: int) -> Circuit:
    folder, failure = bench.folder(curve, log_n), None
    if not (folder / "witness.wtns").exists():  # the last file to be written
        write = ("--curve", curve, "--log-n", str(log_n), "--runs", "0", "--write", folder)
        failure = bench.run(bench.wezk, "bench", "groth16", *write).failure
    export = ("vkey", folder / "circuit.zkey", folder / "vkey.json")
    return Circuit(bench, folder, failure or bench.run(bench.wezk, "export", *export).failure)


def _wezk(bench: Bench, device: str) -> Command:
    return (bench.wezk, "prove", "--device", device)


def _figures(runs: list[Finished], sampled: Finished) -> Figures:
    return {
        "ms": round(1e3 * statistics.median(finished.seconds for finished in runs), 2),
        "runs": len(runs),
        "peak_rss_mib": round(max(finished.peak_rss_mib for finished in runs), 1),
        "peak_private_mib": round(sampled.peak_private_mib, 1),
    }


def _time(circuit: Circuit, prover: Command, *, has_cache: bool) -> Figures | str:
    """The first run warms caches and has its memory sampled. It stands as the time only when
    it was slow and the prover has no shader cache to warm."""
    first = circuit.prove(prover, sample=True)
    if first.failure:
        return first.failure
    if first.seconds > 2 * PATIENCE_SECONDS and not has_cache:
        return _figures([first], first)
    runs: list[Finished] = []
    while len(runs) < MOST_RUNS and sum(finished.seconds for finished in runs) < PATIENCE_SECONDS:
        runs.append(circuit.prove(prover))
        if runs[-1].failure:
            return runs[-1].failure
    return _figures(runs, first)


def process(bench: Bench) -> None:
    provers = {f"wezk-{device}": _wezk(bench, device) for device in ("cpu", "gpu", "auto")}
    provers |= bench.provers
    for log_n in bench.sizes(SIZES):
        circuit = _circuit(bench, BN254, log_n)
        for who, prover in provers.items():
            if who != "snarkjs" or log_n <= SNARKJS_LARGEST:
                outcome = _time(circuit, prover, has_cache=who in ("wezk-gpu", "wezk-auto"))
                bench.record(Key(who, "process", BN254, log_n), outcome)


def cold(bench: Bench) -> None:
    log_n = bench.size(COLD_SIZE)
    for curve in CURVES:
        circuit = _circuit(bench, curve, log_n)
        cache = circuit.folder / "shader-cache"
        cache.mkdir()
        environment = dict.fromkeys(SHADER_CACHES, str(cache))
        finished = circuit.prove(_wezk(bench, "gpu"), environment, sample=True)
        outcome = finished.failure or _figures([finished], finished)
        bench.record(Key("wezk-gpu", "process-cold", curve, log_n), outcome)
