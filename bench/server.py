#!/usr/bin/env python3
"""Load a running wezk-server, and print its rate and its latencies as a line of JSON for each
number of clients. Each client sends the same body again as soon as it has its answer. Afterwards,
the server is asked to verify every proof that was timed."""

import argparse
import http.client
import json
import math
import sys
import time
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Target:
    url: urllib.parse.SplitResult
    headers: dict[str, str]


@dataclass
class Exchange:
    start: float
    end: float
    answer: bytes


def post_all(target: Target, action: str, kind: str, bodies: list[bytes]) -> list[Exchange]:
    """One client's work, on one connection."""
    connection = http.client.HTTPConnection(target.url.netloc)
    headers = target.headers | {"Content-Type": kind}
    exchanges = []
    for body in bodies:
        start = time.perf_counter()
        connection.request("POST", f"{target.url.path}/{action}", body, headers)
        response = connection.getresponse()
        answer = response.read()
        exchanges.append(Exchange(start, time.perf_counter(), answer))
        if response.status != http.HTTPStatus.OK:
            sys.exit(f"{action}: {response.status} {answer.decode().strip()}")
    connection.close()
    return exchanges


def post_together(
    target: Target, action: str, kind: str, bodies: list[bytes], clients: int
) -> list[Exchange]:
    with ThreadPoolExecutor(clients) as pool:
        shares = [
            pool.submit(post_all, target, action, kind, bodies[i::clients]) for i in range(clients)
        ]
        return [exchange for share in shares for exchange in share.result()]


def measure(target: Target, body: Path, clients: int, requests: int) -> dict[str, float]:
    kind = "application/octet-stream" if body.suffix == ".wtns" else "application/json"
    timed = post_together(target, "prove", kind, [body.read_bytes()] * requests, clients)
    post_together(target, "verify", "application/json", [each.answer for each in timed], clients)

    seconds = max(each.end for each in timed) - min(each.start for each in timed)
    latencies = sorted(1e3 * (each.end - each.start) for each in timed)
    return {
        "clients": clients,
        "requests": requests,
        "proofs_per_second": round(requests / seconds, 1),
        "median_ms": round(latencies[math.ceil(0.5 * requests) - 1], 1),
        "p99_ms": round(latencies[math.ceil(0.99 * requests) - 1], 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="such as http://127.0.0.1:8716/circuits/NAME")
    parser.add_argument("body", type=Path, help="an input.json or a .wtns")
    parser.add_argument("--clients", type=int, nargs="+", default=[1, 8, 64])
    parser.add_argument("--requests", type=int, default=1000, help="for each number of clients")
    parser.add_argument("--token-file", type=Path)
    args = parser.parse_args()
    target = Target(urllib.parse.urlsplit(args.url.rstrip("/")), {})
    if target.url.scheme != "http" or min(args.requests, *args.clients) < 1:
        parser.error("it needs an http:// address, and at least one client and one request")
    if args.token_file:
        target.headers["Authorization"] = f"Bearer {args.token_file.read_text().strip()}"
    for clients in args.clients:
        print(json.dumps(measure(target, args.body, clients, args.requests)), flush=True)


if __name__ == "__main__":
    main()
