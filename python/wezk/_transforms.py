import math

from . import _native
from ._arguments import (
    CURVES,
    SCALAR_BYTES,
    Buffer,
    Curve,
    Result,
    bounded,
    bytes_view,
    choose,
    integers,
    is_numpy,
    result_for,
    shape_in_elements,
    writable,
)
from ._context import Context, session_of
from ._errors import ArgumentError

_SAMPLE_BYTES = 8
_INVERSE, _INPUT_REVERSED, _OUTPUT_REVERSED = 1, 2, 4


def _rows(shape: tuple[int, ...], length: int | None) -> tuple[int, int]:
    """How many there are, and how long. By default they lie along the last axis."""
    if length is None:
        length = shape[-1] if shape else 1
    length = bounded("a row's length", length, 1, 2**28)
    rows, rest = divmod(math.prod(shape), length)
    if rest:
        raise ArgumentError(f"{math.prod(shape)} elements do not make rows of {length}")
    return rows, length


def _scalar(name: str, value: int | None) -> bytes | None:
    if value is None:
        return None
    return bounded(name, value, 0, 2**256 - 1).to_bytes(SCALAR_BYTES, "little")


def ntt(
    curve: Curve,
    scalars: Buffer,
    *,
    inverse: bool = False,
    length: int | None = None,
    root: int | None = None,
    shift: int | None = None,
    input_reversed: bool = False,
    output_reversed: bool = False,
    out: "Buffer | None" = None,
    context: Context | None = None,
) -> Result:
    """From each row's coefficients to its values at shift * root^j, or back.

    By default the root is snarkjs's and the shift is 1. Either side may be in bit-reversed order,
    and a transform is fastest if exactly one is.
    """
    view, shape = integers("scalars", scalars, SCALAR_BYTES)
    rows, length = _rows(shape, length)
    if length.bit_count() != 1:
        raise ArgumentError(f"a row's length must be a power of two, not {length}")
    domain = (length.bit_length() - 1, _scalar("root", root), _scalar("shift", shift))
    flags = (
        _INVERSE * bool(inverse)
        | _INPUT_REVERSED * bool(input_reversed)
        | _OUTPUT_REVERSED * bool(output_reversed)
    )
    result = result_for(scalars, view, out)
    target = writable(integers("out", result, SCALAR_BYTES)[0])
    session = session_of(context)
    with session.lock:
        plan = session.plan(_native.make_ntt_plan, choose("curve", curve, CURVES), *domain)
        _native.ntt(session.native, target, plan, flags, view, rows)
    return result


def _samples(name: str, array: Buffer) -> memoryview:
    view = bytes_view(name, array)
    if view.format.lstrip("@=<") != "Zf" and (view.format != "B" or is_numpy(array)):
        raise ArgumentError(f"{name} must be complex64, or the bytes of that, not {view.format!r}")
    return view


def fft(
    samples: Buffer,
    *,
    inverse: bool = False,
    length: int | None = None,
    out: "Buffer | None" = None,
    context: Context | None = None,
) -> Result:
    """numpy.fft.fft or ifft of each row of complex64 samples."""
    view = _samples("samples", samples)
    rows, length = _rows(shape_in_elements("samples", view, _SAMPLE_BYTES), length)
    result = result_for(samples, view, out)
    target = writable(_samples("out", result))
    session = session_of(context)
    with session.lock:
        plan = session.plan(_native.make_fft_plan, length)
        _native.fft(session.native, target, plan, inverse, view, rows)
    return result
