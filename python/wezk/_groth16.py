import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias, TypedDict

from . import _native
from ._arguments import Source, json_source, source
from ._context import Context, PerProcess, Session, session_of, small_session
from ._errors import ArgumentError, FileError, FormatError, InvalidError

# A file of JSON, or its contents.
JsonFile: TypeAlias = os.PathLike[str] | bytes
Signals: TypeAlias = Sequence[str | int] | JsonFile


class Proof(TypedDict):
    """snarkjs's proof.json."""

    pi_a: list[str]
    pi_b: list[list[str]]
    pi_c: list[str]
    protocol: str
    curve: str


class _Loaded(NamedTuple):
    session: Session
    key: "_native.Handle"
    calculator: "_native.Handle | None"


def _lasting(file: Source) -> Source:
    """Another process may have to open it, from another folder."""
    return Path(file).absolute() if isinstance(file, str | os.PathLike) else file


class Prover:
    """A proving key that stays loaded. Any number of threads may prove with it at once.

    key   a .zkey: a path, or its bytes, which must then not change.
    wasm  circom's circuit.wasm, for full_prove.
    """

    curve: str
    wires: int  # the number of values in a witness
    publics: int  # and of public signals

    def __init__(
        self, key: Source, wasm: "Source | None" = None, *, context: Context | None = None
    ) -> None:
        self._files: tuple[Source, Source | None] | None
        self._files = (_lasting(key), None if wasm is None else _lasting(wasm))
        self._context = context
        self._key_digest: bytes | None = None
        self._loaded = PerProcess[_Loaded]()
        self.curve, self.wires, self.publics = _native.describe_key(self._get().key)

    def prove(self, witness: Source) -> tuple[Proof, list[str]]:
        """From a .wtns, as a path or bytes, to a verified proof and its public signals."""
        loaded = self._get()
        own = small_session()
        job = _native.begin_proof(own, loaded.key, source("the witness", witness))
        return self._finish(loaded, own, job)

    def full_prove(self, inputs: Mapping[str, Any] | JsonFile) -> tuple[Proof, list[str]]:
        """The same from the circuit's inputs: integers, strings, and lists or arrays of them."""
        loaded = self._get()
        if loaded.calculator is None:
            raise ArgumentError("full_prove needs the circuit's calculator: Prover(key, wasm)")
        own = small_session()
        job = _native.begin_proof(own, loaded.key, json_source("inputs", inputs), loaded.calculator)
        return self._finish(loaded, own, job)

    def close(self) -> None:
        """Release the key and wipe its memory, once the calls in progress have ended."""
        self._files = None
        self._loaded = PerProcess()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _get(self) -> _Loaded:
        return self._loaded.get(self._load)

    def _load(self) -> _Loaded:
        if self._files is None:
            raise ArgumentError("the prover is closed")
        key_file, wasm = self._files
        session = session_of(self._context)
        with session.lock:
            key = _native.load_key(session.native, source("the key", key_file))
        self._require_same(key)
        if wasm is None:
            return _Loaded(session, key, None)
        calculator = _native.load_calculator(small_session(), key, source("wasm", wasm))
        return _Loaded(session, key, calculator)

    def _require_same(self, key: "_native.Handle") -> None:
        """Another process reads the file anew, and must not prove with whatever has replaced it."""
        digest = hashlib.sha256(_native.write_vkey_of(small_session(insecure=True), key)).digest()
        if self._key_digest not in {None, digest}:
            raise FileError("the key's file has changed since this Prover was made")
        self._key_digest = digest

    @staticmethod
    def _finish(
        loaded: _Loaded, own: "_native.Session", job: "_native.Handle"
    ) -> tuple[Proof, list[str]]:
        with loaded.session.lock:
            _native.sum_proof(loaded.session.native, loaded.key, job)
        proof, public_signals = _native.finish_proof(own, loaded.key, job)
        return json.loads(proof), json.loads(public_signals)


class VerifyingKey:
    """A verifying key that stays loaded. Any number of threads may use it at once.

    key       snarkjs's verification_key.json as a dict, a path or bytes; or a .zkey.
    insecure  for development: accept a key for which anyone can forge proofs.
    """

    def __init__(self, key: "Mapping[str, Any] | Source", *, insecure: bool = False) -> None:
        file = json_source("the key", key) if isinstance(key, Mapping) else source("the key", key)
        self._insecure = insecure
        self._key = _native.load_vkey(small_session(), file)

    def check(self, public_signals: Signals, proof: Mapping[str, Any] | JsonFile) -> None:
        """Raise InvalidError or FormatError, with the reason, unless the proof holds."""
        _native.verify(
            small_session(insecure=self._insecure),
            self._key,
            json_source("public_signals", public_signals),
            json_source("the proof", proof),
        )

    def verify(self, public_signals: Signals, proof: Mapping[str, Any] | JsonFile) -> bool:
        """Whether the proof holds. One that is malformed does not."""
        try:
            self.check(public_signals, proof)
        except (InvalidError, FormatError):
            return False
        return True

    def to_dict(self) -> dict[str, Any]:
        """snarkjs's verification_key.json."""
        text = _native.write_vkey(small_session(insecure=self._insecure), self._key)
        return dict(json.loads(text))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_key, (self.to_dict(), self._insecure)


def _restore_key(key: Mapping[str, Any], insecure: bool) -> VerifyingKey:
    return VerifyingKey(key, insecure=insecure)


def verify(
    key: "Mapping[str, Any] | Source",
    public_signals: Signals,
    proof: Mapping[str, Any] | JsonFile,
    *,
    insecure: bool = False,
) -> bool:
    """Whether the proof holds, with the arguments in snarkjs's order. A bad key raises."""
    return VerifyingKey(key, insecure=insecure).verify(public_signals, proof)
