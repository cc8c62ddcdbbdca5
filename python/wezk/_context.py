import os
import re
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from . import _native
from ._arguments import bounded
from ._errors import ArgumentError

_DEVICES = {"auto": 0, "cpu": 1, "gpu": 2}
_KEPT_PLANS = 8

_Value = TypeVar("_Value")

# Stands for this process. A pid can come round again; an object that is still held cannot.
_this_process = object()


def _after_fork() -> None:
    global _this_process
    _this_process = object()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


class PerProcess(Generic[_Value]):
    """A value that is made again in a child of fork or after pickling. A child has none of the
    threads and devices behind its parent's value, and may find its lock held for ever."""

    def __init__(self) -> None:
        self._held: dict[object, _Value] = {}
        self._locks: dict[object, threading.RLock] = {}

    def get(self, make: Callable[[], _Value]) -> _Value:
        """Threads that come at once wait for one value, since a key is costly to load."""
        process = _this_process
        if process not in self._held:
            with self._locks.setdefault(process, threading.RLock()):
                if process not in self._held:
                    self._held[process] = make()
        return self._held[process]

    def __reduce__(self) -> tuple[Any, ...]:
        return PerProcess, ()


class Session:
    """A context of the library in this process. Whoever uses it holds its lock."""

    def __init__(self, native: "_native.Session") -> None:
        self.native = native
        # A signal's handler that comes back here is then refused, where it would wait for ever.
        self.lock = threading.RLock()
        self._plans: dict[Hashable, _native.Handle] = {}

    def plan(self, make: Callable[..., "_native.Handle"], *arguments: Hashable) -> "_native.Handle":
        """make(native, *arguments), kept with its tables for later calls. Hold the lock."""
        key = (make, *arguments)
        plan = self._plans.pop(key, None) or make(self.native, *arguments)
        self._plans[key] = plan
        if len(self._plans) > _KEPT_PLANS:
            del self._plans[next(iter(self._plans))]
        return plan


def small_session(*, insecure: bool = False) -> "_native.Session":
    """For work on the calling thread alone, which then waits for no other's."""
    return _native.session(_DEVICES["cpu"], 0, 1, 0, False, insecure)


class Context:
    """Where calls compute. Those that are given none share one with the default options.

    device      "auto", "cpu", "gpu", or "gpu:N" for an adapter that `wezk devices` lists. "auto"
                opens a GPU once that should pay; "gpu" fails rather than use the CPU.
    threads     by default, one for each processor.
    gpu_memory  the most bytes to hold on the GPU; a larger key is streamed.
    portable    use only standard WGSL and WebGPU's default limits.
    """

    def __init__(
        self, device: str = "auto", *, threads: int = 0, gpu_memory: int = 0, portable: bool = False
    ) -> None:
        named = re.fullmatch(r"(auto|cpu|gpu)|gpu:([0-9]{1,9})", device)
        if not named:
            raise ArgumentError(f"device is 'auto', 'cpu', 'gpu' or 'gpu:N', not {device!r}")
        self._options = (
            _DEVICES[named[1] or "gpu"],
            int(named[2] or 0),
            bounded("threads", threads, 0, 1024),
            bounded("gpu_memory", gpu_memory, 0, 2**63),
            portable,
        )
        self._session = PerProcess[Session]()

    @property
    def last_gpu(self) -> str | None:
        """The name of the GPU that did the latest job, or None if that was the CPU or none."""
        session = session_of(self)
        with session.lock:
            name = _native.last_gpu(session.native)
        return None if name is None else name.decode(errors="replace")


_usual = Context()


def session_of(context: Context | None) -> Session:
    chosen = _usual if context is None else context
    if not isinstance(chosen, Context):
        raise TypeError(f"context must be a wezk.Context, not {type(chosen).__name__}")
    return chosen._session.get(lambda: Session(_native.session(*chosen._options, False)))
