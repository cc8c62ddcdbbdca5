from typing import Literal

from . import _native
from ._arguments import Buffer, Result, bounded, choose, integers, result_for, writable
from ._context import Context, session_of
from ._errors import ArgumentError

_BASES = {"kuro": 0, "binius": 1}
_ELEMENT_BYTES = {1: 1, 2: 1, 4: 1, 8: 1, 16: 2, 32: 4, 64: 8, 128: 16}


class Tower:
    """A binary tower field of 2^bits elements, for arithmetic on arrays, element by element."""

    def __init__(
        self, bits: int, basis: Literal["kuro", "binius"], *, context: Context | None = None
    ) -> None:
        self._element_bytes = choose("bits", bits, _ELEMENT_BYTES)
        self._field = (choose("basis", basis, _BASES), bits)
        self._context = context

    def add(self, a: Buffer, b: Buffer, *, out: "Buffer | None" = None) -> Result:
        return self._run("add", a, self._second(a, b), out)

    def mul(self, a: Buffer, b: Buffer, *, out: "Buffer | None" = None) -> Result:
        return self._run("mul", a, self._second(a, b), out)

    def square(self, a: Buffer, *, out: "Buffer | None" = None) -> Result:
        return self._run("square", a, None, out)

    def invert(self, a: Buffer, *, out: "Buffer | None" = None) -> Result:
        """Zero has no inverse, and gives zero."""
        return self._run("invert", a, None, out)

    def pow(self, a: Buffer, exponent: int, *, out: "Buffer | None" = None) -> Result:
        number = bounded("the exponent", exponent, 0, 2**128 - 1)
        return self._run("pow", a, memoryview(number.to_bytes(16, "little")), out)

    def convert(self, a: Buffer, *, out: "Buffer | None" = None) -> Result:
        """The same elements in the other basis."""
        return self._run("convert", a, None, out)

    def _second(self, a: Buffer, b: Buffer) -> memoryview:
        _, first = integers("a", a, self._element_bytes)
        view, second = integers("b", b, self._element_bytes)
        if first != second:
            raise ArgumentError(f"a has the shape {first} in elements, but b has {second}")
        return view

    def _run(self, operation: str, a: Buffer, b: memoryview | None, out: "Buffer | None") -> Result:
        view, _ = integers("a", a, self._element_bytes)
        result = result_for(a, view, out)
        target = writable(integers("out", result, self._element_bytes)[0])
        session = session_of(self._context)
        with session.lock:
            _native.tower(
                session.native, target, operation, *self._field, view, view if b is None else b
            )
        return result
