"""Many clients at once, with good and bad requests mixed, while the prover is killed."""

import collections
import random
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import JSON, POLY_INPUTS, Client, eventually, factors_witness

CLIENTS = 64
R = 21888242871839275222246405745257275088548364400416034343698204186575808495617
PROVE, VERIFY = "/circuits/factors/prove", "/circuits/factors/verify"


def converse(server, seed, count):
    """Send so many requests, each with an answer that fits no other, and tally their statuses."""
    rng, client = random.Random(seed), Client(server)
    statuses = collections.Counter()

    def expect(outcome, path, body, **headers):
        answer = client.ask("POST", path, body, headers=headers)
        assert answer.outcome == outcome, answer.body
        statuses[answer.status] += 1
        return answer

    claim = None
    while statuses.total() < count:
        a, b = rng.randrange(1, R), rng.randrange(1, R)
        kind = rng.randrange(10) if claim else 0
        if kind < 3:
            body = factors_witness(a, b, a * b % R) if kind == 2 else {"a": a, "b": str(b)}
            claim = expect((200, "ok"), PROVE, body).body
            assert claim["publicSignals"] == [str(a * b % R)]
        elif kind == 3:
            expect((200, "ok"), VERIFY, claim)
        elif kind == 4:
            expect((422, "invalid_proof"), VERIFY, claim | {"publicSignals": [str(a)]})
        elif kind == 5:
            expect((422, "unsatisfied"), PROVE, factors_witness(a, b, (a * b + 1) % R))
        elif kind == 6:
            expect((422, "unsatisfied"), "/circuits/poly/prove", POLY_INPUTS | {"x": a})
        elif kind == 7:
            name = f"n{a % 10**12}"
            assert name in expect((400, "malformed"), PROVE, {"a": a, "b": b, name: 1}).message
        elif kind == 8:
            expect((413, "too_large"), PROVE, bytes(70000), **{"Content-Type": JSON})
        else:
            expect((404, "not_found"), f"/circuits/{a}/prove", {"a": a, "b": b})
    client.close()
    return statuses


def begin_crowd(pool, server, seed, requests):
    shares = [len(range(i, requests, CLIENTS)) for i in range(CLIENTS)]
    return [pool.submit(converse, server, f"{seed} {i}", n) for i, n in enumerate(shares)]


def total(crowd):
    return sum((client.result() for client in crowd), collections.Counter())


def resident_kib(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def test_ten_thousand_requests_each_get_their_own_answer_in_flat_memory(server):
    statuses, memory = collections.Counter(), []
    with ThreadPoolExecutor(CLIENTS) as pool:
        for fifth in range(5):
            statuses += total(begin_crowd(pool, server, fifth, 2000))
            memory.append([resident_kib(pid) for pid in [server.process.pid, *server.provers]])
    print("KiB in the server and the prover after each 2,000 requests:", memory)

    assert statuses.total() == 10000
    assert server.metric("wezk_requests_total", code="ok") == statuses[200]
    assert len(server.provers) == 1
    # The allocator and the cache of stacks vary by a megabyte or two.
    for first, *later in zip(*memory, strict=True):
        assert min(later[-2:]) < first + 3000


def test_no_request_is_lost_when_the_prover_is_killed_under_load(server):
    with ThreadPoolExecutor(CLIENTS) as pool:
        crowd = begin_crowd(pool, server, "kill", 2000)
        for kills in range(3):
            done = server.metric("wezk_proof_seconds_count", circuit="factors") + 40
            eventually(
                lambda n=done: server.metric("wezk_proof_seconds_count", circuit="factors") > n
            )
            server.freeze_prover()
            eventually(lambda: server.metric("wezk_jobs_running") == 8)
            server.signal_prover(signal.SIGKILL)
            eventually(lambda n=kills: len(server.provers) == n + 2)
        assert total(crowd).total() == 2000
    assert server.metric("wezk_job_retries_total") >= 3
