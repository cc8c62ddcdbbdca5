"""The queue, the prover's death and the server's end. Freezing the prover holds jobs in place."""

import os
import shutil
import signal
import time
from pathlib import Path

import pytest
from harness import Client, Server, data_file, eventually

INPUTS = {"a": 2, "b": 3}


def hold_jobs(server, count):
    """More than eight of them fill the lanes, and the rest wait."""
    server.freeze_prover()
    clients = [server.begin_proof(a) for a in range(count)]
    server.await_jobs(count)
    return clients


def all_proved(clients):
    signals = [client.receive().body.get("publicSignals") for client in clients]
    return signals == [[str(2 * a)] for a in range(len(clients))]


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def test_past_the_queue_the_answer_is_503(serve):
    server = serve("--queue", 12)
    clients = hold_jobs(server, 12)
    assert server.prove("factors", INPUTS).outcome == (503, "busy")
    assert server.ask("GET", "/health").status == 200
    server.thaw_prover()
    assert all_proved(clients)
    assert server.prove("factors", INPUTS).status == 200


def test_work_for_a_client_that_has_gone_is_dropped(server):
    for client in hold_jobs(server, 8):
        client.close()
    waiting = [server.begin_proof(a) for a in range(12)]
    server.await_jobs(20)
    waiting[1].connection.send(b"\r\n")  # as some clients end a body, which nobody reads yet
    for client in waiting[1:]:
        client.close()
    server.await_jobs(9)
    # No figure shows that the cancellations have been sent, but it takes only 50 ms.
    time.sleep(1)
    server.thaw_prover()
    assert all_proved(waiting[:1])
    eventually(lambda: server.metric("wezk_requests_total", code="client_gone") == 19)
    assert server.metric("wezk_proof_seconds_count", circuit="factors") == 1


def test_a_killed_prover_costs_a_retry(server):
    clients = hold_jobs(server, 20)
    server.signal_prover(signal.SIGKILL)
    assert all_proved(clients)
    assert server.metric("wezk_job_retries_total") == 8
    assert server.metric("wezk_prover_restarts_total") == 1
    assert "has died: Killed" in server.log


def test_a_request_that_kills_the_prover_fails_alone(server):
    server.freeze_prover()
    poison = Client(server).send("POST", "/circuits/factors/prove", b"POISON")
    server.await_jobs(1)
    others = [server.begin_proof(a) for a in range(20)]
    server.await_jobs(21)
    server.thaw_prover()
    answer = poison.receive()
    assert answer.outcome == (500, "internal")
    assert "4 attempts" in answer.message
    assert all_proved(others)


def test_a_new_prover_has_the_keys_that_the_server_started_with(server, folder):
    (folder / "factors.zkey").unlink()
    shutil.copy(data_file("factors", "circuit_0000.zkey"), folder / "factors.zkey")
    (folder / "factors.wasm").unlink()
    shutil.copy(data_file("bare", "circuit_0000.zkey"), folder / "bare.zkey")
    server.signal_prover(signal.SIGKILL)

    assert server.verify("factors", server.prove("factors", INPUTS).body).status == 200
    overwritten = server.prove("bare", data_file("bare", "witness.wtns").read_bytes())
    assert overwritten.outcome == (500, "internal")
    assert "bare.zkey has been written to" in overwritten.message


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("prover_dies", [False, True])
def test_a_signal_finishes_accepted_work(server, number, prover_dies):
    if signal.getsignal(number) == signal.SIG_IGN:
        number = signal.SIGTERM  # A shell has started us in the background.
    idle, late = Client(server), Client(server)
    assert idle.ask("GET", "/health").status == late.ask("GET", "/health").status == 200
    clients = hold_jobs(server, 20)
    os.killpg(server.process.pid, number)  # to both, as a terminal and systemd send it
    eventually(lambda: "stopping" in server.log)

    assert late.ask("POST", "/circuits/factors/prove", INPUTS).outcome == (503, "unavailable")
    with pytest.raises(ConnectionRefusedError):
        server.connect()
    server.signal_prover(signal.SIGKILL if prover_dies else signal.SIGCONT)
    assert all_proved(clients)
    assert server.process.wait(60) == 0
    assert len(server.provers) == 1 + prover_dies
    assert not is_running(server.provers[-1])


def test_the_prover_does_not_outlive_a_killed_server(folder):
    server = Server(folder).wait_until_listening()
    server.process.kill()
    server.process.wait()
    eventually(lambda: not is_running(server.provers[-1]))
