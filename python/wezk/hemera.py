"""Hemera, the Poseidon2 hash over Goldilocks. It is unaudited. A profile is a digest's bytes."""

import os
import sys
from typing import Literal

from . import _native
from ._arguments import (
    Buffer,
    Result,
    bounded,
    bytes_view,
    choose,
    integers,
    result_for,
    source,
    writable,
)
from ._context import Context, session_of, small_session
from ._errors import ArgumentError

__all__ = ["hash", "hash_pieces", "permute", "root"]

_PROFILES = {64: 0, 32: 1}
_PLAIN, _KEYED, _DERIVE_KEY = 0, 1, 2
_STATE_BYTES = 128


def _mode(key: "Buffer | None", derive: str | None) -> tuple[int, memoryview | None]:
    if key is not None and derive is not None:
        raise ArgumentError("a hash has a key or derives one, not both")
    if derive is not None:
        return _DERIVE_KEY, memoryview(str.encode(derive))
    return (_PLAIN, None) if key is None else (_KEYED, bytes_view("key", key))


def hash(
    data: Buffer,
    *,
    profile: Literal[64, 32] = 64,
    key: "Buffer | None" = None,
    derive: str | None = None,
    length: int | None = None,
) -> bytes:
    """One digest, or `length` bytes of the endless output that starts with it. Runs on the CPU.

    key     for a keyed hash: a secret as long as a digest.
    derive  to derive a key from the data: the context string.
    """
    own = small_session()
    hemera = _native.make_hemera(own, choose("profile", profile, _PROFILES))
    out = bytearray(profile if length is None else bounded("length", length, 0, sys.maxsize))
    _native.hemera_hash(own, out, hemera, bytes_view("data", data), *_mode(key, derive))
    return bytes(out)


def hash_pieces(
    data: Buffer,
    piece_size: int,
    *,
    profile: Literal[64, 32] = 64,
    key: "Buffer | None" = None,
    derive: str | None = None,
    out: "Buffer | None" = None,
    context: Context | None = None,
) -> Result:
    """The digest of every `piece_size` bytes in turn, in `out` or a bytearray. The last piece may
    be shorter."""
    view = bytes_view("data", data)
    size = bounded("piece_size", piece_size, 1, sys.maxsize)
    chosen = choose("profile", profile, _PROFILES)
    result = bytearray(-(-view.nbytes // size) * profile) if out is None else out
    target = writable(integers("out", result, profile)[0])
    session = session_of(context)
    with session.lock:
        hemera = session.plan(_native.make_hemera, chosen)
        _native.hemera_hash_pieces(session.native, target, hemera, view, size, *_mode(key, derive))
    return result


def permute(
    states: Buffer,
    *,
    profile: Literal[64, 32] = 64,
    out: "Buffer | None" = None,
    context: Context | None = None,
) -> Result:
    """The permutation of each state, which is 16 lanes of 64 bits."""
    view, _ = integers("states", states, _STATE_BYTES, has_lanes=True)
    result = result_for(states, view, out)
    target = writable(integers("out", result, _STATE_BYTES, has_lanes=True)[0])
    session = session_of(context)
    with session.lock:
        hemera = session.plan(_native.make_hemera, choose("profile", profile, _PROFILES))
        _native.hemera_permute(session.native, target, hemera, view)
    return result


def root(
    data: "Buffer | os.PathLike[str]",
    *,
    profile: Literal[64, 32] = 64,
    context: Context | None = None,
) -> bytes:
    """The root of the tree over the data, or over a file that a pathlib.Path names."""
    file = source("data", data) if isinstance(data, os.PathLike) else bytes_view("data", data)
    session = session_of(context)
    with session.lock:
        hemera = session.plan(_native.make_hemera, choose("profile", profile, _PROFILES))
        return _native.hemera_root(session.native, hemera, file)
