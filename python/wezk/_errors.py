import os
from typing import NoReturn

_FIRST_PROCESS = os.getpid()


class WezkError(Exception):
    """Any failure that the library reports. Its text names the cause."""


class ArgumentError(WezkError, ValueError):
    """The call breaks its contract or a stated limit."""


class FormatError(WezkError, ValueError):
    """The data is damaged, out of range or of another kind."""


class InvalidError(WezkError):
    """The data is well formed, but breaks the circuit, or is a proof that does not hold."""


class FileError(WezkError, OSError):
    """A file, or the system's random generator, failed."""


class OutOfMemoryError(WezkError, MemoryError):
    """Host memory or the GPU memory budget ran out."""


class DeviceError(WezkError):
    """There is no usable GPU, or it failed."""


class InsecureKeyError(WezkError):
    """Anyone can forge proofs for the key."""


_BY_STATUS = {
    1: ArgumentError,
    2: FormatError,
    3: InvalidError,
    4: FileError,
    5: OutOfMemoryError,
    6: DeviceError,
    8: InsecureKeyError,
}


def raise_status(status: int, message: bytes) -> NoReturn:
    """For the native module, with a wezk_status."""
    error = _BY_STATUS.get(status, WezkError)(message.decode(errors="backslashreplace"))
    if isinstance(error, DeviceError) and os.getpid() != _FIRST_PROCESS:
        error.add_note("Some drivers give a child of fork no GPU; use the start method 'spawn'.")
    raise error
