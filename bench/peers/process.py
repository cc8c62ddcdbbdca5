"""Running a program that may fail or hang, and taking its time and memory."""

import contextlib
import os
import re
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

Command = Sequence[str | Path]

SAMPLE_SECONDS = 0.002
REASON_CHARACTERS = 400


@dataclass
class Finished:
    output: str
    failure: str | None
    seconds: float = 0
    peak_rss_mib: float = 0
    peak_private_mib: float = 0


def _contents(file: IO[bytes]) -> str:
    with file:
        file.seek(0)
        return file.read().decode(errors="replace")


def _private_mib(pid: int) -> float:
    """Resident memory that no file backs."""
    found = re.search(rb"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_bytes())
    return int(found[1]) / 1024 if found else 0


def _ending(status: int) -> str | None:
    if status < 0:
        return f"killed by signal {-status} ({signal.strsignal(-status)})"
    return f"exit status {status}" if status else None


class Process:
    """A program that starts at once."""

    def __init__(self, command: Command, environment: Mapping[str, str] | None = None) -> None:
        # Files, unlike pipes, never fill up and stall the program. `finish` closes them.
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._start = time.perf_counter()
        self._child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=self._errors,
            env={**os.environ, **(environment or {})},
            start_new_session=True,
        )

    def kill(self) -> None:
        """End the program and whatever it started, unless `finish` has seen it end."""
        if self._child.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._child.pid, signal.SIGKILL)

    def _wait(self, timeout: float, *, sample: bool) -> tuple[bool, float]:
        """Whether the program ended in time, and the most private memory seen meanwhile."""
        deadline, private = time.perf_counter() + timeout, 0.0
        # Popen.wait would discard the resource usage, and with a timeout it polls.
        exited = (os.P_PID, self._child.pid, os.WEXITED | os.WNOWAIT)
        waiter = threading.Thread(target=os.waitid, args=exited, daemon=True)
        waiter.start()
        while waiter.is_alive() and (left := deadline - time.perf_counter()) > 0:
            if sample:
                private = max(private, _private_mib(self._child.pid))
            waiter.join(SAMPLE_SECONDS if sample else left)
        return not waiter.is_alive(), private

    def finish(self, timeout: float, *, sample: bool = False) -> Finished:
        """Give the program `timeout` more seconds. `sample` watches its private memory."""
        try:
            ended, private = self._wait(timeout, sample=sample)
            seconds = time.perf_counter() - self._start
        finally:
            self.kill()

        # A program that is stuck in a driver may outlive even SIGKILL, so it is not waited for.
        failure: str | None = f"stopped after {timeout:.0f} s"
        rss = 0.0
        if ended:
            _, status, usage = os.wait4(self._child.pid, 0)
            self._child.returncode = os.waitstatus_to_exitcode(status)
            failure, rss = _ending(self._child.returncode), usage.ru_maxrss / 1024

        output, errors = _contents(self._output), _contents(self._errors)
        # snarkjs reports its errors on standard output.
        said = errors or "".join(output.strip().splitlines()[-1:])
        if failure and said:
            failure += ": " + " ".join(said.split())[:REASON_CHARACTERS]
        return Finished(output, failure, seconds, rss, private)


def run(
    command: Command,
    timeout: float,
    environment: Mapping[str, str] | None = None,
    *,
    sample: bool = False,
) -> Finished:
    if timeout <= 0:
        return Finished("", "not run: the comparison's time limit had passed")
    try:
        process = Process(command, environment)
    except OSError as error:
        return Finished("", f"cannot run {Path(command[0]).name}: {error.strerror}")
    return process.finish(timeout, sample=sample)
