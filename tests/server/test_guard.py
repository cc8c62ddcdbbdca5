"""Who may use the server, how much of it, and what it lets out."""

import contextlib
import http.client
import re
import shutil
import struct
import subprocess
import time
from pathlib import Path

import pytest
from harness import BUILD, JSON, POLY_INPUTS, ROOT, data_file, eventually, read_answer

INPUTS = {"a": 2, "b": 3}
TOKEN = "0123456789abcdef0123456789abcdef"
PROVE = "/circuits/factors/prove"


def head(*headers):
    lines = [f"POST {PROVE} HTTP/1.1", "Host: localhost", f"Content-Type: {JSON}", *headers]
    return "\r\n".join([*lines, "", ""]).encode()


def answer_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return read_answer(response, "POST", PROVE)


def test_web_pages_are_refused(server):
    own = f"http://127.0.0.1:{server.port}"
    for headers in [
        {"Origin": "https://example.com"},
        {"Origin": "null"},
        {"Origin": own},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ]:
        assert server.prove("factors", INPUTS, **headers).outcome == (403, "forbidden")
        assert server.ask("GET", "/circuits", headers=headers).outcome == (403, "forbidden")
        assert server.ask("OPTIONS", PROVE, headers=headers).outcome == (403, "forbidden")
    assert server.ask("GET", "/circuits", headers={"Sec-Fetch-Site": "none"}).status == 200


def test_a_rebound_name_is_refused(server):
    def status(host):
        return server.ask("GET", "/metrics", headers={"Host": host}).status

    for host in ["localhost", "LocalHost:80", "127.0.0.1:1", "127.9.9.9", "[::1]", "[::1]:8716"]:
        assert status(host) == 200, host
    for host in [
        f"example.com:{server.port}",
        "localhost.example.com",
        "127.0.0.1.example.com",
        "localhost:80@example.com",
        "[::1].example.com",
        "[::1",
        "0.0.0.0",
        "x" * 300,
    ]:
        assert status(host) == 403, host


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_token_is_needed_everywhere_once_there_is_one(serve, folder, encoding):
    (folder / "token").write_bytes(f"{TOKEN}\r\n".encode(encoding))
    server = serve("--token-file", "token")
    for wrong in ["", TOKEN[:-1], TOKEN + "0", TOKEN.upper(), "x" * 2000]:
        answer = server.prove("factors", INPUTS, Authorization=f"Bearer {wrong}")
        assert answer.outcome == (401, "unauthorized")
    assert server.prove("factors", INPUTS, Authorization=f"Basic {TOKEN}").status == 401
    for path in ["/health", "/metrics", "/circuits", "/circuits/absent/verification_key.json"]:
        assert server.ask("GET", path).status == 401

    right = {"Authorization": f"bearer {TOKEN}", "Host": "prover.example.com"}
    assert server.prove("factors", INPUTS, **right).status == 200
    assert server.prove("factors", INPUTS, **right, Origin="https://example.com").status == 403
    assert TOKEN not in server.log


def test_a_name_never_becomes_a_path(serve, folder):
    shutil.copy(folder / "factors.zkey", folder.parent / "outside.zkey")
    shutil.copy(folder / "factors.zkey", folder / ".hidden.zkey")
    server = serve()
    shutil.copy(folder / "factors.zkey", folder / "later.zkey")
    for name in ["../outside", "..%2Foutside", "./factors", "factors.zkey", ".hidden", "later"]:
        answer = server.ask("GET", f"/circuits/{name}/verification_key.json")
        assert answer.outcome == (404, "not_found"), name


def test_the_limit_on_a_body_follows_the_circuit(server):
    as_json = {"Content-Type": JSON}
    limit = 65536 + 2 * 1024
    fitting = b'{"a": 2, "b": 3}'.ljust(limit)
    assert server.prove("factors", fitting, **as_json).status == 200
    for body in [fitting + b" ", iter([fitting, b" "]), bytes(8 << 20)]:
        answer = server.prove("factors", body, **as_json)
        assert answer.outcome == (413, "too_large")
        assert str(limit) in answer.message
    assert server.prove("poly", fitting + b" ", **as_json).status == 400
    assert server.prove("factors", bytes(65536 + 4 * 32 + 1)).status == 413
    assert server.verify("factors", bytes(65536 + 1024 + 1), **as_json).status == 413
    assert server.ask("GET", "/health", b"x").status == 413


def test_a_refused_body_need_not_be_sent(server):
    for headers in [
        [f"Content-Length: {2**40}"],
        ["Content-Length: 100000", "Expect: 100-continue"],
    ]:
        with server.connect() as connection:
            connection.sendall(head(*headers))
            assert answer_on(connection).status == 413


@pytest.mark.parametrize(
    "opening", [b"", b"GET /health HTTP/1.1\r\nX: ", head("Content-Length: 60000")]
)
def test_a_slow_client_is_dismissed_even_if_it_trickles(serve, opening):
    server = serve("--timeout", 1, "--queue", 1)
    with server.connect() as connection, contextlib.suppress(ConnectionError):
        connection.sendall(opening)
        connection.settimeout(0.1)
        for _ in range(600):
            with contextlib.suppress(TimeoutError):
                assert connection.recv(1) == b""
                break
            connection.sendall(b" " if opening else b"")
        else:
            pytest.fail("it is still connected")
    eventually(lambda: server.prove("factors", INPUTS).status == 200)


def test_waiting_for_a_proof_is_not_slowness(serve):
    server = serve("--timeout", 1)
    server.freeze_prover()
    client = server.begin_proof(21)
    time.sleep(1.5)
    server.thaw_prover()
    assert client.receive().body["publicSignals"] == ["42"]


def add_noisy_circuit(folder):
    """A calculator that logs its input, with the key of a circuit that any two wires satisfy."""
    prime = data_file("factors", "witness.wtns").read_bytes()[24:60]
    header = prime + struct.pack("<4IQI", 2, 1, 0, 0, 2, 1)
    sections = enumerate([header, bytes(12), struct.pack("<2Q", 0, 1)], 1)
    (folder / "noisy.r1cs").write_bytes(
        struct.pack("<4sII", b"r1cs", 1, 3)
        + b"".join(struct.pack("<IQ", kind, len(data)) + data for kind, data in sections)
    )
    setup = ["setup", "--insecure", "noisy.r1cs", "noisy.zkey", "--device", "cpu"]
    subprocess.run([BUILD / "wezk", *setup], cwd=folder, check=True)
    shutil.copy(ROOT / "web/test/data/noisy.wasm", folder)


def test_secrets_reach_no_log_and_no_file(serve, folder):
    secret = 987654321987654321
    add_noisy_circuit(folder)
    server = serve("--verbose", environment={"TMPDIR": str(folder), "HOME": str(folder)})
    before = sorted(folder.rglob("*"))
    answers = [
        server.prove("noisy", {"d": secret}),
        server.prove("factors", {"a": secret, "b": 1.5}),
        server.prove("factors", b'{"a": %d x' % secret, **{"Content-Type": JSON}),
        server.verify("factors", b'{"a": 1 %d}' % secret, **{"Content-Type": JSON}),
        server.prove("poly", POLY_INPUTS | {"x": secret}),
        server.prove("factors", b"POISON%d" % secret),
    ]
    assert [answer.status for answer in answers] == [200, 400, 400, 400, 422, 500]
    assert all(str(secret) not in answer.message for answer in answers[1:])
    assert server.prove("bare", data_file("bare", "witness.wtns").read_bytes()).status == 200
    for pid in [server.process.pid, server.provers[-1]]:
        assert re.search(r"core file size +0 +0", Path(f"/proc/{pid}/limits").read_text())
    server.stop()
    assert str(secret) not in server.log
    assert sorted(folder.rglob("*")) == before
