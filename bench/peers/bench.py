"""One run of the comparison: where the programs are, and how their answers become results."""

import json
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from process import Command, Finished, run
from results import Figures, Key, Results


def json_lines(text: str) -> list[dict[str, Any]]:
    """The lines that are JSON objects. A driver may print others, and a crash may cut one short."""
    objects = []
    for line in text.splitlines():
        try:
            if line.startswith("{"):
                objects.append(json.loads(line))
        except ValueError:
            continue
    return objects


def numbers(report: dict[str, Any]) -> Figures:
    return {
        name: value
        for name, value in report.items()
        if isinstance(value, int | float) and name != "log_n"
    }


@dataclass
class Prover:
    """A program that proves from files. rapidsnark's has no subcommands."""

    program: Command
    options: Command = ()
    subcommands: bool = True

    def command(self, verb: str) -> Command:
        return (*self.program, *(("groth16", verb) if self.subcommands else ()), *self.options)


@dataclass
class Bench:
    wezk: Path
    peers: Path
    provers: dict[str, Prover]
    circuits: list[Path]
    scratch: Path
    largest: int
    timeout: float
    deadline: float
    results: Results
    save: Callable[[], None]

    def size(self, log_n: int) -> int:
        return min(log_n, self.largest)

    def sizes(self, wanted: Iterable[int]) -> list[int]:
        return sorted({self.size(log_n) for log_n in wanted})

    def folder(self, curve: str, log_n: int) -> Path:
        """Where one circuit's files are kept. Writing a key takes seconds, so parts share it."""
        return self.scratch / f"{curve}-{log_n}"

    def patience(self) -> float:
        """Seconds that the next program may take."""
        return min(self.timeout, self.deadline - time.monotonic())

    def run(self, *command: str | Path) -> Finished:
        return run(command, self.patience())

    def record(self, key: Key, outcome: Figures | str) -> None:
        self.results.outcomes[key] = outcome
        said = outcome if isinstance(outcome, str) else f"{outcome['ms']:.4g} ms"
        print(f"{key}: {said}", file=sys.stderr, flush=True)
        self.save()

    def record_peer(self, keys: Iterable[Key], finished: Finished) -> None:
        """A peer prints lines of figures for each size. Those before a failure still count."""
        for key in keys:
            figures: Figures = {}
            for line in json_lines(finished.output):
                if line.get("log_n") == key.log_n:
                    figures |= numbers(line)
            why = finished.failure or "it printed no time"
            self.record(key, figures if "ms" in figures else why)
            if finished.failure and "ms" in figures:
                self.record(key._replace(work=f"{key.work} (later runs)"), why)

    def time_wezk(self, key: Key, time_name: str, *arguments: str | Path) -> None:
        """Run `wezk bench` on the GPU, once for each key."""
        if key in self.results.outcomes:
            return
        size = ("--curve", key.curve, "--log-n", str(key.log_n))
        finished = self.run(self.wezk, "bench", *arguments, *size, "--device", "gpu", "--json")
        reports = [line for line in json_lines(finished.output) if time_name in line]
        if finished.failure or not reports:
            self.record(key, finished.failure or f"it printed no {time_name}")
            return
        self.results.machine["GPU"] = str(reports[0].get("device"))
        self.record(key, {"ms": reports[0][time_name]} | numbers(reports[0]))
