"""From what callers pass to what the native module takes. Nothing here copies an array, and
whatever could be mistaken for other numbers than it holds is refused."""

import json
import math
import operator
import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypeVar, cast

from ._errors import ArgumentError, FormatError

if TYPE_CHECKING:
    import typing_extensions


class NumPyArray(Protocol):
    """Before Python 3.12, NumPy's types do not say that its arrays are buffers."""

    @property
    def __array_interface__(self) -> dict[str, Any]: ...


Buffer: TypeAlias = "typing_extensions.Buffer | NumPyArray"
Source: TypeAlias = "str | os.PathLike[str] | Buffer"
Curve: TypeAlias = Literal["bn254", "bls12-381"]
# `out` if one is given, a NumPy array if the operand is one, and otherwise a bytearray.
Result: TypeAlias = Any

CURVES = {"bn254": 1, "bls12-381": 2}
SCALAR_BYTES = 32

_Choice = TypeVar("_Choice")


def choose(name: str, value: _Choice, choices: Mapping[_Choice, int]) -> int:
    if value not in choices:
        raise ArgumentError(f"{name} is {' or '.join(map(repr, choices))}, not {value!r}")
    return choices[value]


def bounded(name: str, value: int, least: int, most: int) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise ArgumentError(f"{name} must be from {least} to {most}")
    return number


# ---- Arrays


def is_numpy(value: object) -> bool:
    return "numpy" in sys.modules and isinstance(value, sys.modules["numpy"].ndarray)


def bytes_view(name: str, array: Buffer) -> memoryview:
    try:
        view = memoryview(cast("bytes", array))
    except TypeError:
        raise TypeError(f"{name} must be an array or bytes, not {type(array).__name__}") from None
    if view.format == "O" or (is_numpy(array) and cast("Any", array).dtype.hasobject):
        raise ArgumentError(f"{name} holds Python objects, and not their bytes")
    if not view.c_contiguous:
        raise ArgumentError(f"{name} must be contiguous, as numpy.ascontiguousarray makes it")
    return view


def shape_in_elements(name: str, view: memoryview, size: int) -> tuple[int, ...]:
    """For plain bytes, or an array whose last axes together make one element of `size` bytes."""
    shape = view.shape or ()
    if len(shape) == 1 and view.itemsize == 1:
        if view.nbytes % size:
            raise ArgumentError(f"{name} has {view.nbytes} bytes, but an element has {size}")
        return (view.nbytes // size,)
    for axes in range(len(shape), -1, -1):
        if math.prod(shape[axes:]) * view.itemsize == size:
            return shape[:axes]
    raise ArgumentError(
        f"{name} has the shape {shape} and {view.itemsize} bytes to an item,"
        f" but its last axes must make one element of {size} bytes"
    )


def integers(
    name: str, array: Buffer, size: int, *, has_lanes: bool = False
) -> tuple[memoryview, tuple[int, ...]]:
    """A view of little-endian numbers, or tuples of them, and its shape in elements.

    A flat list of integers reads as so many numbers, so it may be one element only if that
    `has_lanes`, which are numbers in their own right.
    """
    view = bytes_view(name, array)
    if view.format.lstrip("@=<0123456789") not in {*"bBchHiIlLqQsx"}:
        raise ArgumentError(f"{name} must hold little-endian integers, not {view.format!r}")
    shape = shape_in_elements(name, view, size)
    if not shape and view.ndim == 1 and not has_lanes:
        raise ArgumentError(
            f"{name} is a flat list of {len(view)} integers, but an element has {size} bytes;"
            f" if they are the parts of one, give it the shape (1, {len(view)})"
        )
    return view, shape


def result_for(operand: Buffer, view: memoryview, out: "Buffer | None") -> Result:
    if out is None:
        if is_numpy(operand):
            return sys.modules["numpy"].empty(view.shape, cast("Any", operand).dtype)
        return bytearray(view.nbytes)
    return out


def writable(view: memoryview) -> memoryview:
    if view.readonly:
        raise ArgumentError("out is read-only")
    return view


# ---- Files


def source(name: str, value: Source) -> str | memoryview:
    return os.fsdecode(value) if isinstance(value, str | os.PathLike) else bytes_view(name, value)


def _plain(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} has no place in circom's or snarkjs's JSON")


def json_source(name: str, value: Any) -> str | memoryview:
    """These values often come from other people's JSON, so a str must not become a path."""
    if isinstance(value, str):
        raise TypeError(
            f"{name} may not be a str: a file is a pathlib.Path, and JSON text is bytes"
        )
    if isinstance(value, os.PathLike | bytes | bytearray | memoryview):
        return source(name, value)
    try:
        return memoryview(json.dumps(value, default=_plain).encode())
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{name} cannot be written as JSON: {error}") from None
