import gc
import importlib.metadata
import json
import pickle
import re
import subprocess

import numpy
import pytest
import wezk
from circuits import FACTORS, FACTORS_FILES, POLY, POLY_FILES, POLY_INPUTS, ROOT, load

CPU = wezk.Context("cpu")
KEY, SIGNALS, PROOF = (POLY / f"{name}.json" for name in ["verification_key", "public", "proof"])


def test_the_version_is_that_of_the_library():
    assert wezk.__version__ == importlib.metadata.version("wezk")


def test_a_proof_is_in_the_form_of_snarkjs(context, request):
    with wezk.Prover(*map(str, FACTORS_FILES), context=context) as prover:
        assert (prover.curve, prover.wires, prover.publics) == ("bn254", 4, 1)
        proof, signals = prover.prove(FACTORS / "witness.wtns")
        assert (context.last_gpu is not None) == (request.node.callspec.params["context"] == "gpu")
    expected = load(FACTORS / "proof.json")
    assert signals == load(FACTORS / "public.json")
    assert (list(proof), proof["curve"]) == (list(expected), expected["curve"])
    assert wezk.verify(load(FACTORS / "verification_key.json"), signals, proof)
    with pytest.raises(wezk.ArgumentError, match="closed"):
        prover.prove(FACTORS / "witness.wtns")


def test_snarkjs_takes_a_proof(tmp_path):
    proof, _ = wezk.Prover(*POLY_FILES).full_prove(POLY_INPUTS)
    (tmp_path / "proof.json").write_text(json.dumps(proof))
    snarkjs = ROOT / "scripts/node/node_modules/.bin/snarkjs"
    verify = [snarkjs, "groth16", "verify", KEY, SIGNALS, tmp_path / "proof.json"]
    assert b"OK" in subprocess.check_output(verify)


def test_files_as_bytes_outlive_the_callers_names():
    key, wasm = (bytearray(path.read_bytes()) for path in POLY_FILES)
    prover = wezk.Prover(key, wasm, context=CPU)
    with pytest.raises(BufferError):
        key.clear()
    del key, wasm
    gc.collect()
    assert prover.prove((POLY / "witness.wtns").read_bytes())[1] == load(SIGNALS)
    assert prover.full_prove(POLY_INPUTS.read_bytes())[1] == load(SIGNALS)


def test_inputs_as_python_has_them():
    poly, inputs = wezk.Prover(*POLY_FILES), load(POLY_INPUTS)
    as_numbers = {
        "x": numpy.uint16(inputs["x"]),
        "offset": int(inputs["offset"]),
        "k": numpy.array([int(k) for k in inputs["k"]], dtype=object).reshape(5, 8),
    }
    assert poly.full_prove(inputs)[1] == poly.full_prove(as_numbers)[1] == load(SIGNALS)
    factors = wezk.Prover(*FACTORS_FILES)
    assert factors.full_prove({"a": -3, "b": -(2**70)})[1] == [str(3 * 2**70)]
    for inexact in [1.5, 1e30, float(2**60), float("nan"), None, ""]:
        with pytest.raises(wezk.FormatError):
            factors.full_prove({"a": inexact, "b": 1})


def test_exceptions_name_the_cause(tmp_path):
    poly, inputs = wezk.Prover(*POLY_FILES), load(POLY_INPUTS)
    broken = bytearray((POLY / "witness.wtns").read_bytes())
    broken[-32] ^= 1
    for kind, cause, call in [
        (wezk.InvalidError, "Poly", lambda: poly.full_prove(inputs | {"x": 2**16})),
        (wezk.InvalidError, "constraint", lambda: poly.prove(broken)),
        (wezk.FormatError, "extra", lambda: poly.full_prove(inputs | {"extra": 1})),
        (wezk.FormatError, "bn254", lambda: poly.prove(FACTORS / "witness.wtns")),
        (wezk.FormatError, "proving key", lambda: wezk.Prover(KEY)),
        (OSError, "absent", lambda: wezk.Prover(tmp_path / "absent\udcff")),
        (wezk.ArgumentError, "is for bn254", lambda: wezk.Prover(POLY_FILES[0], FACTORS_FILES[1])),
        (wezk.ArgumentError, "wasm", lambda: wezk.Prover(POLY_FILES[0]).full_prove(inputs)),
        (wezk.ArgumentError, "'tpu'", lambda: wezk.Context("tpu")),
        (wezk.ArgumentError, "gpu_memory", lambda: wezk.Context(gpu_memory=-1)),
        (wezk.DeviceError, "9", lambda: wezk.Prover(POLY_FILES[0], context=wezk.Context("gpu:9"))),
        (
            MemoryError,
            "budget",
            lambda: wezk.Prover(POLY_FILES[0], context=wezk.Context("gpu", gpu_memory=1000)),
        ),
        (TypeError, "not dict", lambda: poly.prove(inputs)),
        (TypeError, "wezk.Context", lambda: wezk.Prover(*POLY_FILES, context="gpu")),
        (TypeError, "set", lambda: poly.full_prove({"x": {1}})),
        (ValueError, "null", lambda: poly.prove("a\0b")),
    ]:
        with pytest.raises(kind, match=re.escape(cause)):
            call()


def test_a_str_from_a_request_names_no_file():
    with pytest.raises(TypeError, match="may not be a str"):
        wezk.Prover(*POLY_FILES).full_prove(str(POLY_INPUTS))
    for signals, proof in [(str(SIGNALS), PROOF), (SIGNALS, str(PROOF))]:
        with pytest.raises(TypeError, match="may not be a str"):
            wezk.verify(KEY, signals, proof)


def test_verifying():
    signals, proof = load(SIGNALS), load(PROOF)
    for key in [KEY, str(KEY), KEY.read_bytes(), load(KEY), POLY_FILES[0]]:
        assert wezk.verify(key, SIGNALS, PROOF) is True
    key = pickle.loads(pickle.dumps(wezk.VerifyingKey(POLY_FILES[0])))
    assert key.to_dict() == load(KEY)
    assert key.verify([int(signal) for signal in signals], proof)
    for bad_signals, bad_proof in [
        (["1", *signals[1:]], proof),
        (signals[1:], proof),
        (None, proof),
        ([10**5000, *signals[1:]], proof),
        (signals, {}),
        (signals, proof | {"pi_a": proof["pi_c"]}),
        (signals, load(FACTORS / "proof.json")),
    ]:
        assert key.verify(bad_signals, bad_proof) is False
    with pytest.raises(wezk.InvalidError, match="public signals"):
        key.check(signals[1:], proof)
    with pytest.raises(wezk.FormatError):
        wezk.verify({}, signals, proof)


def test_a_forgeable_key_verifies_only_when_asked():
    key = FACTORS / "circuit_0000.zkey"
    proof, signals = wezk.Prover(key).prove(FACTORS / "witness.wtns")
    with pytest.raises(wezk.InsecureKeyError):
        wezk.verify(key, signals, proof)
    assert wezk.verify(key, signals, proof, insecure=True)
