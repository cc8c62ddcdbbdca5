"""Zero-knowledge proofs on any GPU: Groth16, MSM, NTT, FFT, Hemera and binary tower fields."""

from . import _native, hemera
from ._context import Context
from ._errors import (
    ArgumentError,
    DeviceError,
    FileError,
    FormatError,
    InsecureKeyError,
    InvalidError,
    OutOfMemoryError,
    WezkError,
)
from ._groth16 import Proof, Prover, VerifyingKey, verify
from ._msm import Bases, msm
from ._tower import Tower
from ._transforms import fft, ntt

__version__ = _native.version
__all__ = [
    "ArgumentError",
    "Bases",
    "Context",
    "DeviceError",
    "FileError",
    "FormatError",
    "InsecureKeyError",
    "InvalidError",
    "OutOfMemoryError",
    "Proof",
    "Prover",
    "Tower",
    "VerifyingKey",
    "WezkError",
    "fft",
    "hemera",
    "msm",
    "ntt",
    "verify",
]
