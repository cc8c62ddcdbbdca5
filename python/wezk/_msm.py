from typing import Literal, NoReturn

from . import _native
from ._arguments import CURVES, SCALAR_BYTES, Buffer, Curve, choose, integers
from ._context import Context, PerProcess, Session, session_of
from ._errors import ArgumentError

_G1_BYTES = {"bn254": 64, "bls12-381": 96}


def _point_bytes(curve: str, group: int) -> int:
    return choose("curve", curve, _G1_BYTES) * choose("group", group, {1: 1, 2: 2})


def msm(
    curve: Curve,
    points: Buffer,
    scalars: Buffer,
    *,
    group: Literal[1, 2] = 1,
    montgomery: bool = False,
    in_subgroup: bool = False,
    context: Context | None = None,
) -> bytes:
    """The sum of each affine point times its scalar.

    montgomery   the points' coordinates are in that form, as in a .zkey. The sum's never are.
    in_subgroup  the caller vouches that the points have order r. If not, the sum may be wrong.
    """
    total = bytearray(_point_bytes(curve, group))
    bases, _ = integers("points", points, len(total))
    factors, _ = integers("scalars", scalars, SCALAR_BYTES)
    session = session_of(context)
    with session.lock:
        _native.msm_once(
            session.native, total, CURVES[curve], group, bases, factors, montgomery, in_subgroup
        )
    return bytes(total)


class Bases:
    """Points that stay on the CPU or the GPU for many sums. The arguments are those of msm."""

    def __init__(
        self,
        curve: Curve,
        points: Buffer,
        *,
        group: Literal[1, 2] = 1,
        montgomery: bool = False,
        in_subgroup: bool = False,
        context: Context | None = None,
    ) -> None:
        self._point_bytes = _point_bytes(curve, group)
        view, _ = integers("points", points, self._point_bytes)
        session = session_of(context)
        with session.lock:
            bases = _native.make_bases(
                session.native, CURVES[curve], group, view, montgomery, in_subgroup
            )
        self._made = PerProcess[tuple[Session, "_native.Handle"]]()
        self._made.get(lambda: (session, bases))

    def msm(self, scalars: Buffer) -> bytes:
        """The sum of the first points, as many as there are scalars, each times its scalar."""
        session, bases = self._made.get(_refuse_elsewhere)
        view, _ = integers("scalars", scalars, SCALAR_BYTES)
        with session.lock:
            return _native.msm(session.native, bases, view)[: self._point_bytes]


def _refuse_elsewhere() -> NoReturn:
    # They could be made again only from the caller's array, which may have changed since.
    raise ArgumentError("these Bases were made in another process; make them again in this one")
