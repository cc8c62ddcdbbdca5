"""The parts of the comparison that time work inside a running process."""

from bench import Bench
from results import BLS12_381, BN254, CURVES, PARTS_OF_A_PROOF, Key

SIZES = {"msm-g1": (16, 18, 20, 22), "msm-g2": (16, 20), "ntt": (20, 22, 24)}
PROOF_SIZES = {BN254: (16, 18, 20), BLS12_381: (15, 18, 20)}
GROWTH_SIZES = (18, 22)
HEADLINE_SIZE = 20
# Enough for sppark's parts to be summed at these sizes too.
SPPARK_PROOF_SIZES = (16, 18, 20)

# The arguments of `wezk bench` for each work.
WORKS = {
    "msm-g1": ("msm", "--group", "g1"),
    "msm-g2": ("msm", "--group", "g2"),
    "msm-g1-equal": ("msm", "--group", "g1", "--scalars", "equal"),
    "ntt": ("ntt",),
    "proof": ("groth16",),
    "proof-bits": ("groth16", "--witness", "bits"),
    "proof-portable": ("groth16", "--portable"),
}


def _wezk(bench: Bench, work: str, curve: str, *sizes: int) -> None:
    time_name = "on_device_ms" if work == "ntt" else "warm_ms"
    for log_n in bench.sizes(sizes):
        keep = work == "proof" and log_n <= HEADLINE_SIZE
        write = ("--write", bench.folder(curve, log_n)) if keep else ()
        bench.time_wezk(Key("wezk", work, curve, log_n), time_name, *WORKS[work], *write)


def _sppark(bench: Bench, work: str, curve: str) -> None:
    sizes = bench.sizes(SIZES[work] + SPPARK_PROOF_SIZES)
    keys = [Key("sppark", work, curve, log_n) for log_n in sizes]
    if keys[0] not in bench.results.outcomes:
        bench.record_peer(keys, bench.run(bench.peers / f"sppark-{work}-{curve}", *map(str, sizes)))


def msm(bench: Bench) -> None:
    for curve in CURVES:
        for work in ("msm-g1", "msm-g2"):
            _sppark(bench, work, curve)
            _wezk(bench, work, curve, *SIZES[work])
        _wezk(bench, "msm-g1-equal", curve, HEADLINE_SIZE)


def ntt(bench: Bench) -> None:
    for curve in CURVES:
        _sppark(bench, "ntt", curve)
        _wezk(bench, "ntt", curve, *SIZES["ntt"])


def proof(bench: Bench) -> None:
    for curve in CURVES:
        for work in PARTS_OF_A_PROOF:
            _sppark(bench, work, curve)
        _wezk(bench, "proof", curve, *PROOF_SIZES[curve])
        _wezk(bench, "proof-bits", curve, HEADLINE_SIZE)
        _wezk(bench, "proof-portable", curve, HEADLINE_SIZE)


def growth(bench: Bench) -> None:
    _wezk(bench, "proof", BN254, *GROWTH_SIZES)
