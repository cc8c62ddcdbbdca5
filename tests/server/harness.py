"""A wezk-server of the test's own on loopback. Every answer is checked against openapi.yaml."""

import contextlib
import functools
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import jsonschema
import yaml
from prometheus_client.parser import text_string_to_metric_families

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WEZK_BUILD", ROOT / "build"))
DATA = ROOT / "tests/data/groth16"
SPEC = yaml.safe_load((ROOT / "server/openapi.yaml").read_text())
JSON, BINARY = "application/json", "application/octet-stream"

# Each circuit's folder of test data, and its calculator.
CIRCUITS = {
    "factors": (DATA / "multiplier-bn254", ROOT / "examples/factors/circuit.wasm"),
    "poly": (DATA / "poly-bls12381", ROOT / "web/test/data/poly-bls12381.wasm"),
    "bare": (DATA / "poly-bn254", None),
}
POLY_INPUTS = json.loads((ROOT / "web/test/data/poly-bls12381.input.json").read_text())


def data_file(circuit, name):
    return CIRCUITS[circuit][0] / name


def data_json(circuit, name):
    return json.loads(data_file(circuit, name).read_text())


def factors_witness(a, b, product):
    head = data_file("factors", "witness.wtns").read_bytes()[:76]
    return head + b"".join(value.to_bytes(32, "little") for value in (1, product, a, b))


def fill_folder(folder, names=CIRCUITS):
    folder.mkdir(exist_ok=True)
    for name in names:
        shutil.copy(data_file(name, "circuit.zkey"), folder / f"{name}.zkey")
        if wasm := CIRCUITS[name][1]:
            shutil.copy(wasm, folder / f"{name}.wasm")
    return folder


def eventually(condition):
    deadline = time.monotonic() + 300
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


# ---- The specification


def validator(schema):
    return jsonschema.Draft202012Validator({**schema, "components": SPEC["components"]})


@functools.cache
def promised(template, method, status):
    """The documented answer's headers, its type, and a validator of its body."""
    answer = SPEC["paths"][template][method]["responses"][str(status)]
    if "$ref" in answer:
        answer = SPEC["components"]["responses"][answer["$ref"].rpartition("/")[2]]
    [(kind, content)] = answer["content"].items()
    return answer.get("headers", {}), kind, validator(content["schema"])


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: object

    @property
    def outcome(self):
        return (self.status, self.body["error"]["code"] if self.status != 200 else "ok")

    @property
    def message(self):
        return self.body["error"]["message"]


def read_answer(response, method, path):
    text = response.read().decode()
    kind = response.headers.get_content_type()
    answer = Answer(response.status, response.headers, json.loads(text) if kind == JSON else text)
    assert not any(name.lower().startswith("access-control") for name in answer.headers)
    assert answer.headers["X-Content-Type-Options"] == "nosniff"
    assert answer.headers["Cross-Origin-Resource-Policy"] == "same-origin"

    template = re.sub(r"^/circuits/[^/]+/", "/circuits/{name}/", path.partition("?")[0])
    if method.lower() not in SPEC["paths"].get(template, {}):
        validator(SPEC["components"]["schemas"]["Error"]).validate(answer.body)
        return answer
    headers, promised_kind, body = promised(template, method.lower(), answer.status)
    assert kind == promised_kind
    body.validate(answer.body)
    for name, header in headers.items():
        jsonschema.validate(answer.headers[name], header["schema"])
    return answer


# ---- Clients and servers


class Client:
    """One connection, which is opened again if the server closes it."""

    def __init__(self, server):
        self.connection = http.client.HTTPConnection(server.host, server.port, timeout=300)

    def send(self, method, path, body=None, headers=None):
        """A dict goes as JSON and bytes as a witness, unless the headers say otherwise."""
        usual = {} if body is None else {"Content-Type": JSON if isinstance(body, dict) else BINARY}
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        self.connection.request(method, path, body, usual | (headers or {}))
        self.request = (method, path)
        return self

    def receive(self):
        return read_answer(self.connection.getresponse(), *self.request)

    def ask(self, *request, **more):
        return self.send(*request, **more).receive()

    def close(self):
        self.connection.close()


def command(folder, *options):
    return [BUILD / "wezk-server", folder, "--device", "cpu", "--threads", "2", *map(str, options)]


class Server:
    def __init__(self, folder, *options, environment=None):
        self.folder = folder
        self.log_path = folder / "log"
        shim = {
            "LD_PRELOAD": str(BUILD / "tests/server.shim.so"),
            "SHIM_FOLDER": str(folder),
            "ASAN_OPTIONS": "verify_asan_link_order=0",
        }
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                command(folder, "--listen", "127.0.0.1:0", *options),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=folder,
                env=os.environ | shim | (environment or {}),
                start_new_session=True,
            )

    def wait_until_listening(self):
        def address():
            assert self.process.poll() is None, self.log
            return re.search(r"listening on http://(.*):(\d+)\n", self.log)

        found = eventually(address)
        self.host, self.port = found[1].strip("[]"), int(found[2])
        return self

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def provers(self):
        return [int(pid) for pid in re.findall(r"prover (\d+) is ready", self.log)]

    def ask(self, *request, **more):
        with contextlib.closing(Client(self)) as client:
            return client.ask(*request, **more)

    def prove(self, circuit, body, **headers):
        return self.ask("POST", f"/circuits/{circuit}/prove", body, headers=headers)

    def verify(self, circuit, body, **headers):
        return self.ask("POST", f"/circuits/{circuit}/verify", body, headers=headers)

    def begin_proof(self, a, b=2):
        return Client(self).send("POST", "/circuits/factors/prove", {"a": a, "b": b})

    def connect(self):
        return socket.create_connection((self.host, self.port), timeout=60)

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.ask("GET", "/metrics").body)
        samples = [sample for family in families for sample in family.samples]
        [value] = [s.value for s in samples if (s.name, s.labels) == (name, labels)]
        return value

    def await_jobs(self, count):
        eventually(
            lambda: self.metric("wezk_jobs_waiting") + self.metric("wezk_jobs_running") == count
        )

    def signal_prover(self, number):
        os.kill(self.provers[-1], number)

    def freeze_prover(self):
        self.signal_prover(signal.SIGSTOP)
        threads = Path(f"/proc/{self.provers[-1]}/task")
        eventually(lambda: all("(stopped)" in t.read_text() for t in threads.glob("*/status")))

    def thaw_prover(self):
        self.signal_prover(signal.SIGCONT)

    def stop(self):
        """Require a clean end, and leave neither process behind if there is none."""
        try:
            self.process.terminate()
            assert self.process.wait(60) == 0, self.log
        finally:
            if self.process.poll() is None:
                os.killpg(self.process.pid, signal.SIGKILL)
