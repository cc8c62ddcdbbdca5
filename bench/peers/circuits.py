"""The part of the comparison that takes circom circuits from their inputs to a proof."""

import filecmp
import os
from functools import partial
from pathlib import Path

import snarkrs
from bench import Bench, json_lines, numbers
from process import Command, Finished, run
from results import BN254, Key
from whole import Circuit, time_process

# The figures of `wezk bench witness`, each of which becomes a work of its own.
WARM_WORKS = {"witness-kept": "kept_ms", "proof": "prove_ms", "fullprove": "fullprove_ms"}


def _key(who: str, work: str, source: Path) -> Key:
    return Key(who, work, BN254, 0, source.name)


def _prepare(bench: Bench, source: Path) -> Circuit:
    folder = bench.scratch / source.name
    folder.mkdir()
    key = folder / "circuit.zkey"
    steps: list[Command] = [
        ("setup", "--insecure", source / "circuit.r1cs", key),
        ("export", "vkey", key, folder / "vkey.json"),
        ("witness", source / "circuit.wasm", source / "input.json", folder / "witness.wtns"),
    ]
    failures = (bench.run(bench.wezk, *step).failure for step in steps)
    return Circuit(bench, folder, next(filter(None, failures), None))


def _warm(circuit: Circuit, source: Path) -> None:
    bench = circuit.bench
    files = (
        source / "circuit.wasm",
        source / "input.json",
        "--key",
        circuit.folder / "circuit.zkey",
    )
    finished = bench.run(bench.wezk, "bench", "witness", *files, "--device", "gpu", "--json")
    figures = next(map(numbers, json_lines(finished.output)), {})
    for work, name in WARM_WORKS.items():
        outcome = finished.failure or {"ms": figures[name]}
        bench.record(_key("wezk", work, source), outcome)
    if "snarkrs" in bench.provers:
        bench.record(_key("snarkrs", "proof", source), snarkrs.warm_proof(circuit))


def _calculate(circuit: Circuit, calculator: Command, *, sample: bool) -> Finished:
    """Time one process on one core, then compare the witness that it left with wezk's."""
    witness = circuit.folder / "other.wtns"
    witness.unlink(missing_ok=True)
    core = str(max(os.sched_getaffinity(0)))
    command = ("taskset", "--cpu-list", core, *calculator, witness)
    finished = run(command, circuit.bench.patience(), sample=sample)
    if not (
        finished.failure or filecmp.cmp(witness, circuit.folder / "witness.wtns", shallow=False)
    ):
        finished.failure = "its witness is not wezk's"
    return finished


def _witnesses(circuit: Circuit, source: Path) -> None:
    bench = circuit.bench
    wasm, inputs = source / "circuit.wasm", source / "input.json"
    calculators: dict[str, Command] = {"wezk": (bench.wezk, "witness", wasm, inputs)}
    if (generator := source / "circuit_cpp/circuit").exists():
        calculators["circom's C++"] = (generator, inputs)
    for who in ("snarkjs", "snarkrs"):
        if who in bench.provers:
            calculators[who] = (*bench.provers[who].program, "wtns", "calculate", wasm, inputs)
    for who, command in calculators.items():
        outcome = time_process(partial(_calculate, circuit, command))
        bench.record(_key(who, "witness-process", source), outcome)


def _processes(circuit: Circuit, source: Path) -> None:
    bench = circuit.bench
    inputs = (source / "input.json", source / "circuit.wasm")
    for who, prover in bench.provers.items():
        if who != "snarkjs":  # Its time would tell little more than the next.
            bench.record(_key(who, "process", source), circuit.time(prover))
        if prover.subcommands:
            bench.record(_key(who, "fullprove-process", source), circuit.time(prover, inputs))


def measure(bench: Bench) -> None:
    for source in bench.circuits:
        circuit = _prepare(bench, source)
        if circuit.failure:
            bench.record(_key("wezk", "proof", source), circuit.failure)
            continue
        _warm(circuit, source)
        _witnesses(circuit, source)
        _processes(circuit, source)
