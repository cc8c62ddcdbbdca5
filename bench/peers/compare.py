#!/usr/bin/env python3
"""Time wezk and its peers side by side, and write results.json, table.md and plot.svg."""

import argparse
import math
import os
import re
import shlex
import signal
import sys
import tempfile
import time
from pathlib import Path

import circuits
import plot
import snarkrs
import table
import warm
import whole
from bench import Bench, Prover
from results import Results

ROOT = Path(__file__).resolve().parent.parent.parent

# In the order they run.
PARTS = {
    "circuits": circuits.measure,
    "msm": warm.msm,
    "ntt": warm.ntt,
    "proof": warm.proof,
    "snarkrs": snarkrs.dense,
    "process": whole.process,
    "cold": whole.cold,
    "growth": warm.growth,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("out", type=Path, help="the folder to write into")
    add("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="what to time (all)")
    add("--wezk", type=Path, default=ROOT / "build/wezk", metavar="FILE", help="the wezk command")
    add(
        "--peers",
        type=Path,
        default=ROOT / "build-peers/bin",
        metavar="DIR",
        help="the peers' programs",
    )
    add("--rapidsnark", type=Path, metavar="FILE", help="rapidsnark's prover program")
    add("--snarkjs", type=shlex.split, metavar="COMMAND", help="such as 'npx snarkjs'")
    add("--snarkrs", type=Path, metavar="FILE", help="the snarkrs command")
    add("--circuits", nargs="+", type=Path, default=[], metavar="DIR", help="see README.md")
    add(
        "--largest",
        type=int,
        default=24,
        choices=range(10, 25),
        metavar="LOG_N",
        help="cap every size",
    )
    add("--timeout", type=float, default=45, metavar="SECONDS", help="for each program (45)")
    add(
        "--time-limit",
        type=float,
        default=math.inf,
        metavar="SECONDS",
        help="for the whole run (none)",
    )
    add("--render", nargs="+", type=Path, metavar="JSON", help="time nothing: merge these results")
    return parser.parse_args()


def write(results: Results, folder: Path) -> None:
    """Each file appears whole, so a run that is cut short leaves what it had measured."""
    renderers = {"results.json": Results.to_json, "table.md": table.markdown, "plot.svg": plot.svg}
    for name, render in renderers.items():
        partial = folder / f"{name}.partial"
        partial.write_text(render(results), encoding="utf-8")
        partial.replace(folder / name)


def describe_machine() -> dict[str, str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = len(os.sched_getaffinity(0))
    return {
        "Date": time.strftime("%Y-%m-%d"),
        "CPU": f"{model[1] if model else os.uname().machine}, {cores} cores",
    }


def measure(arguments: argparse.Namespace, results: Results, scratch: Path) -> None:
    wezk = arguments.wezk.absolute()
    provers = {f"wezk-{on}": Prover((wezk,), ("--device", on)) for on in ("cpu", "gpu", "auto")}
    if arguments.rapidsnark:
        provers["rapidsnark"] = Prover((arguments.rapidsnark.absolute(),), subcommands=False)
    if arguments.snarkjs:
        provers["snarkjs"] = Prover(arguments.snarkjs)
    if arguments.snarkrs:
        provers["snarkrs"] = Prover((arguments.snarkrs.absolute(),), snarkrs.ON_WEBGPU)
    bench = Bench(
        wezk=wezk,
        peers=arguments.peers.absolute(),
        provers=provers,
        circuits=[folder.resolve() for folder in arguments.circuits],
        scratch=scratch,
        largest=arguments.largest,
        timeout=arguments.timeout,
        deadline=time.monotonic() + arguments.time_limit,
        results=results,
        save=lambda: write(results, arguments.out),
    )
    results.machine |= describe_machine()
    for name, part in PARTS.items():
        if name in arguments.parts:
            start = time.monotonic()
            part(bench)
            print(f"Part {name} took {time.monotonic() - start:.0f} s", file=sys.stderr)


def render(paths: list[Path], results: Results, folder: Path) -> None:
    for path in paths:
        try:
            results.load(path)
        except (ValueError, KeyError, TypeError) as error:
            sys.exit(f"compare.py: {path}: not a results file: {error!r}")
    write(results, folder)


def main() -> int:
    """The exit status is 1 if anything that was tried could not be measured."""
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    results = Results()
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
        if arguments.render:
            render(arguments.render, results, arguments.out)
            return 0
        with tempfile.TemporaryDirectory(prefix="wezk-compare-") as scratch:
            measure(arguments, results, Path(scratch))
    except OSError as error:
        sys.exit(f"compare.py: {error}")
    except KeyboardInterrupt:
        sys.exit(f"compare.py: interrupted; {arguments.out} holds what was measured")
    return 1 if results.failures() else 0


if __name__ == "__main__":
    sys.exit(main())
