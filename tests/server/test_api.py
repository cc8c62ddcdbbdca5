"""What each path answers."""

import codecs
import json
import shutil
import subprocess

import openapi_spec_validator
import pytest
from harness import (
    BINARY,
    BUILD,
    DATA,
    JSON,
    POLY_INPUTS,
    ROOT,
    SPEC,
    data_file,
    data_json,
    factors_witness,
    validator,
)

AS_JSON = {"Content-Type": JSON}


def snarkjs_claim(circuit):
    return {
        "proof": data_json(circuit, "proof.json"),
        "publicSignals": data_json(circuit, "public.json"),
    }


def test_the_specification_is_valid_and_fits_snarkjs():
    openapi_spec_validator.validate(SPEC)
    validator(SPEC["components"]["schemas"]["Claim"]).validate(snarkjs_claim("poly"))


def test_circuits_and_health(server):
    assert server.ask("GET", "/health?anything").body == {"status": "ready"}
    assert server.ask("GET", "/circuits").body["circuits"] == [
        {"name": "factors", "curve": "bn254", "wires": 4, "publicSignals": 1, "inputs": 2},
        {"name": "bare", "curve": "bn254", "wires": 99, "publicSignals": 4, "inputs": None},
        {"name": "poly", "curve": "bls12-381", "wires": 99, "publicSignals": 4, "inputs": 42},
    ]


@pytest.mark.parametrize("circuit", ["bare", "poly"])
def test_snarkjs_takes_our_proofs_and_we_take_its(server, circuit, tmp_path):
    key = server.ask("GET", f"/circuits/{circuit}/verification_key.json").body
    assert key == data_json(circuit, "verification_key.json")
    assert server.verify(circuit, snarkjs_claim(circuit)).body == {"valid": True}

    body = POLY_INPUTS if circuit == "poly" else data_file(circuit, "witness.wtns").read_bytes()
    claim = server.prove(circuit, body).body
    assert claim["publicSignals"] == data_json(circuit, "public.json")
    assert list(claim["proof"]) == list(data_json(circuit, "proof.json"))
    for name, value in {"key": key, **claim}.items():
        (tmp_path / name).write_text(json.dumps(value))
    snarkjs = ROOT / "scripts/node/node_modules/.bin/snarkjs"
    verify = [snarkjs, "groth16", "verify", "key", "publicSignals", "proof"]
    assert b"OK" in subprocess.check_output(verify, cwd=tmp_path)


def test_each_proof_is_blinded_anew(server):
    first, second = (server.prove("factors", {"a": 2, "b": 3}).body["proof"] for _ in range(2))
    assert first["pi_a"] != second["pi_a"]


def test_a_circuit_with_no_public_signals(serve, folder):
    shutil.copy(DATA / "nopublic-bn254/circuit.zkey", folder / "none.zkey")
    server = serve()
    claim = server.prove("none", (DATA / "nopublic-bn254/witness.wtns").read_bytes()).body
    assert claim["publicSignals"] == []
    assert server.verify("none", claim).status == 200


def test_bodies_as_people_send_them(server):
    text = '{"a": 18446744073709551617,\r\n "b": "0x2"}\r\n'
    for body, kind in [
        (text.encode(), "Application/JSON; charset=utf-8"),
        (codecs.BOM_UTF8 + text.encode(), JSON),
        (text.encode("utf-16"), JSON),
        (iter([text[:9].encode(), text[9:].encode()]), JSON),  # chunked
    ]:
        answer = server.prove("factors", body, **{"Content-Type": kind})
        assert answer.body["publicSignals"] == [str(2 * (2**64 + 1))]
    claim = codecs.BOM_UTF8 + json.dumps(answer.body, indent=8).encode()
    assert server.verify("factors", claim, **AS_JSON).status == 200


def test_bad_requests_to_prove_name_their_cause(server):
    wtns = data_file("bare", "witness.wtns").read_bytes()
    for circuit, body, headers, outcome, cause in [
        ("factors", b"", AS_JSON, (400, "malformed"), "empty"),
        ("factors", b'{"a": 1,', AS_JSON, (400, "malformed"), "line 1"),
        ("factors", {"a": 1}, {}, (400, "malformed"), "missing"),
        ("factors", {"a": 1, "b": 2, 'c"é': 3}, {}, (400, "malformed"), 'c"'),
        ("factors", {"a": 1.5, "b": 2}, {}, (400, "malformed"), "a"),
        ("factors", {"é" * 400: 1}, {}, (400, "malformed"), ""),
        ("factors", wtns, AS_JSON, (400, "malformed"), "witness"),
        ("factors", b'{"a": 1, "b": 2}', {}, (400, "malformed"), "JSON"),
        ("factors", wtns, {}, (400, "malformed"), "99"),
        ("factors", factors_witness(2, 3, 6)[:-1], {}, (400, "malformed"), ""),
        ("factors", factors_witness(2, 3, 2**256 - 1), {}, (400, "malformed"), "below"),
        ("poly", wtns, {}, (400, "malformed"), "bn254"),
        ("factors", factors_witness(2, 3, 7), {}, (422, "unsatisfied"), "constraint"),
        ("poly", POLY_INPUTS | {"x": 2**16}, {}, (422, "unsatisfied"), "Poly"),
        ("factors", {}, {"Content-Type": "text/plain"}, (415, "wrong_type"), BINARY),
        ("factors", {}, {"Content-Type": JSON + "l"}, (415, "wrong_type"), BINARY),
        ("factors", None, {}, (415, "wrong_type"), JSON),
        ("bare", POLY_INPUTS, {}, (415, "wrong_type"), "bare.wasm"),
    ]:
        answer = server.prove(circuit, body, **headers)
        assert answer.outcome == outcome, answer.body
        assert cause in answer.message


def test_only_a_proof_that_holds_gets_200(server):
    good = snarkjs_claim("bare")
    for body in [b"", b"[", b"[]", b'{"proof": {}}', b'{"proof": 1, "publicSignals": null}']:
        assert server.verify("bare", body, **AS_JSON).outcome == (400, "malformed")
    twice = json.dumps(good)[:-1] + ', "publicSignals": []}'
    assert server.verify("bare", twice.encode(), **AS_JSON).outcome == (400, "malformed")
    assert server.verify("bare", b"{}").outcome == (415, "wrong_type")
    assert server.verify("bare", good | {"publicSignals": ["1"] * 4}).outcome[1] == "invalid_proof"

    rejects = sorted(DATA.glob("reject/poly-bn254.*"))
    assert len(rejects) >= 3
    for path in rejects:
        member = "proof" if path.name.endswith("proof.json") else "publicSignals"
        answer = server.verify("bare", good | {member: json.loads(path.read_text())})
        assert answer.outcome in [(422, "invalid_proof"), (400, "malformed")], path


def test_other_paths_and_methods(server):
    for path in ["/", "/prove", "/circuits/", "/circuits/factors", "/circuits/poly/health"]:
        assert server.ask("GET", path).outcome == (404, "not_found")
    for method, path, allowed in [
        ("GET", "/circuits/poly/prove", "POST"),
        ("OPTIONS", "/circuits/poly/prove", "POST"),
        ("DELETE", "/circuits", "GET"),
    ]:
        answer = server.ask(method, path)
        assert (answer.outcome, answer.headers["Allow"]) == ((405, "wrong_method"), allowed)
    with server.connect() as connection:
        connection.sendall(b"HEAD /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_an_odd_name_stays_text(serve, folder):
    name = 'my "é"\\ 1'
    for ending in ["zkey", "wasm"]:
        (folder / f"factors.{ending}").rename(folder / f"{name}.{ending}")
    server = serve()
    assert server.prove("my%20%22%C3%A9%22%5C%201", {"a": 1, "b": 2}).status == 200
    assert server.ask("GET", "/circuits").body["circuits"][0]["name"] == name
    assert server.metric("wezk_proof_seconds_count", circuit=name) == 1


def test_metrics_count_what_happened(server):
    for inputs in [{"a": 1, "b": 2}, {"a": 3, "b": 4}, {}]:
        server.prove("factors", inputs)
    assert server.metric("wezk_requests_total", code="ok") == 2
    assert server.metric("wezk_requests_total", code="malformed") == 1
    assert server.metric("wezk_proof_seconds_bucket", circuit="factors", le="120") == 2
    assert server.metric("wezk_proof_seconds_bucket", circuit="poly", le="+Inf") == 0
    assert server.metric("wezk_proof_seconds_sum", circuit="factors") > 0


def test_a_forgeable_key_only_proves_unless_allowed(serve, folder):
    shutil.copy(data_file("factors", "circuit_0000.zkey"), folder / "factors.zkey")
    key = ("GET", "/circuits/factors/verification_key.json")
    strict = serve()
    claim = strict.prove("factors", {"a": 1, "b": 2}).body
    assert strict.verify("factors", claim).outcome == (409, "insecure_key")
    assert strict.ask(*key).outcome == (409, "insecure_key")
    assert "factors.zkey" in strict.log and "--insecure" in strict.log
    strict.stop()
    lenient = serve("--insecure")
    assert lenient.verify("factors", claim).status == lenient.ask(*key).status == 200


def test_a_key_that_does_not_suit_its_calculator_is_the_servers_fault(serve, folder):
    """It has as many wires, but another coefficient in its constraint."""
    circuit = bytearray(data_file("factors", "circuit.r1cs").read_bytes())
    minus_one = circuit.index(bytes.fromhex("000000f093f5e143"))
    circuit[minus_one : minus_one + 32] = (2).to_bytes(32, "little")
    (folder / "other.r1cs").write_bytes(circuit)
    setup = ["setup", "--insecure", "--force", "other.r1cs", "factors.zkey", "--device", "cpu"]
    subprocess.run([BUILD / "wezk", *setup], cwd=folder, check=True)
    answer = serve().prove("factors", {"a": 2, "b": 3})
    assert answer.outcome == (500, "internal")
    assert "does not verify" in answer.message
