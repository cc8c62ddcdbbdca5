"""Proving on GPUs: several of them, too small ones, and failing ones."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, Client, command, data_file, data_json, eventually, fill_folder

# These make the kernels quick to compile, and have `auto` try a GPU however small the job.
TUNED = ("--tune", "eager=1,tier=2,unroll=1,workgroup-size=64")
GPU, AUTO = ("--device", "gpu", *TUNED), ("--device", "auto", *TUNED)
# `auto` takes no software adapter, but it does take the test card, which is one in disguise.
CARD = {"VK_DRIVER_FILES": str(BUILD / "tests/cards.driver.json")}
WITNESS = data_file("bare", "witness.wtns").read_bytes()


@pytest.fixture
def folder(tmp_path):
    return fill_folder(tmp_path / "circuits", ["bare"])


def proves(server, circuit="bare"):
    claim = server.prove(circuit, WITNESS).body
    assert claim.get("publicSignals") == data_json("bare", "public.json"), claim
    return server.verify(circuit, claim).status == 200


def test_a_failed_driver_or_device_costs_a_retry(serve, folder):
    server = serve(*GPU)
    assert server.metric("wezk_prover_gpus") == 1
    for count, failure in enumerate(["abort-once", "lose-once"], 1):
        (folder / failure).touch()
        assert proves(server)
        assert server.metric("wezk_prover_restarts_total") == count
        assert server.metric("wezk_prover_gpus") == 1


def test_the_server_waits_out_a_gpu_that_keeps_failing(serve, folder):
    server = serve(*GPU)
    claim = server.prove("bare", WITNESS).body
    (folder / "abort").touch()
    assert server.prove("bare", WITNESS).outcome == (503, "unavailable")
    assert server.ask("GET", "/health").outcome == (503, "unavailable")
    assert server.verify("bare", claim).status == 200
    (folder / "abort").unlink()
    eventually(lambda: server.ask("GET", "/health").status == 200)
    assert proves(server)


def test_auto_gets_a_lost_gpu_back_and_does_without_one_that_keeps_failing(serve, folder):
    server = serve(*AUTO, environment=CARD)
    (folder / "lose-once").touch()
    assert proves(server) and proves(server)
    assert (len(server.provers), server.metric("wezk_prover_gpus")) == (2, 1)
    (folder / "abort").touch()
    assert proves(server) and proves(server)
    assert (len(server.provers), server.metric("wezk_prover_gpus")) == (3, 0)


@pytest.mark.parametrize("device", [GPU, AUTO], ids=["gpu", "auto"])
def test_keys_that_do_not_fit_together_take_turns(serve, folder, device):
    cramped = command(folder, *GPU, "--gpu-memory", "1K", "--listen", "127.0.0.1:0")
    refusal = subprocess.run(
        cramped, capture_output=True, text=True, timeout=300, env=os.environ | CARD
    )
    assert refusal.returncode == 1
    room_for_one = re.search(r"bare.zkey: .* least that would do is (\d+) bytes", refusal.stderr)[1]

    shutil.copy(data_file("bare", "circuit_0000.zkey"), folder / "other.zkey")
    server = serve(*device, "--gpu-memory", room_for_one, "--insecure", "-v", environment=CARD)
    assert all(proves(server, circuit) for circuit in ["other", "bare", "bare", "other"])
    assert "bare.zkey makes room for other.zkey" in server.log
    assert "other.zkey makes room for bare.zkey" in server.log
    assert len(server.provers) == 1


def test_every_gpu_proves(serve, tmp_path):
    """A copy of the software driver's library is a second adapter."""
    first = Path(os.environ["VK_DRIVER_FILES"])
    manifest = json.loads(first.read_text())
    library = (first.parent / manifest["ICD"]["library_path"]).resolve()
    manifest["ICD"]["library_path"] = shutil.copy(library, tmp_path)
    (tmp_path / "second.json").write_text(json.dumps(manifest))
    environment = {
        "VK_DRIVER_FILES": f"{first}:{tmp_path / 'second.json'}",
        "LD_LIBRARY_PATH": str(library.parent),
    }
    server = serve(*GPU, "--verbose", environment=environment)
    assert server.metric("wezk_prover_gpus") == 2

    # A proof on a software adapter is slow enough for the next to find that one taken.
    server.freeze_prover()
    clients = [Client(server).send("POST", "/circuits/bare/prove", WITNESS) for _ in range(6)]
    server.await_jobs(6)
    server.thaw_prover()
    assert all(server.verify("bare", client.receive().body).status == 200 for client in clients)
    assert "ms on device 0" in server.log and "ms on device 1" in server.log
