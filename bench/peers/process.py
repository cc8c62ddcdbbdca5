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


def _watch(pid: int, timeout: float, *, sample: bool) -> tuple[bool, float]:
    """Whether the program ended in time, and the most private memory seen meanwhile."""
    deadline, private = time.perf_counter() + timeout, 0.0
    # Popen.wait would discard the resource usage, and with a timeout it polls.
    exited = (os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    waiter = threading.Thread(target=os.waitid, args=exited, daemon=True)
    waiter.start()
    while waiter.is_alive() and (left := deadline - time.perf_counter()) > 0:
        if sample:
            private = max(private, _private_mib(pid))
        waiter.join(SAMPLE_SECONDS if sample else left)
    return not waiter.is_alive(), private


def _finish(
    child: subprocess.Popen[bytes], start: float, timeout: float, *, sample: bool
) -> Finished:
    """Wait for the program, and then end whatever it started."""
    try:
        ended, private = _watch(child.pid, timeout, sample=sample)
        seconds = time.perf_counter() - start
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)

    # A program that is stuck in a driver may outlive even SIGKILL, so it is not waited for.
    if not ended:
        return Finished("", f"stopped after {timeout:.0f} s", seconds, 0, private)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return Finished("", _ending(child.returncode), seconds, usage.ru_maxrss / 1024, private)


def run(
    command: Command,
    timeout: float,
    environment: Mapping[str, str] | None = None,
    *,
    sample: bool = False,
) -> Finished:
    """`sample` watches the program's private memory."""
    if timeout <= 0:
        return Finished("", "not run: the comparison's time limit had passed")
    # Files, unlike pipes, never fill up and stall the program.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        try:
            child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                env={**os.environ, **(environment or {})},
                start_new_session=True,
            )
        except OSError as error:
            return Finished("", f"cannot run {Path(command[0]).name}: {error.strerror}")
        finished = _finish(child, start, timeout, sample=sample)
        finished.output = _contents(output)
        # snarkjs reports its errors on standard output.
        said = _contents(errors) or "".join(finished.output.strip().splitlines()[-1:])
    if finished.failure and said:
        finished.failure += ": " + " ".join(said.split())[:REASON_CHARACTERS]
    return finished
