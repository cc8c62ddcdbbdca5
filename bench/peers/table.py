"""The results as Markdown: wezk beside each peer, and beside itself."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from results import BLS12_381, BN254, CURVES, Key, Results

SPPARK_WORK = ("msm-g1", "msm-g2", "ntt", "proof")
UNMATCHED = (
    Key("wezk", "proof", BLS12_381, 15),
    Key("wezk", "proof-bits", BN254, 20),
    Key("wezk", "proof-bits", BLS12_381, 20),
    Key("wezk", "proof-portable", BN254, 20),
    Key("wezk", "proof-portable", BLS12_381, 20),
    Key("wezk-gpu", "process", BN254, 20),
    Key("wezk-gpu", "process-cold", BN254, 20),
    Key("wezk-gpu", "process-cold", BLS12_381, 20),
)
TITLES = {
    "msm-g1": "G1 MSM",
    "msm-g2": "G2 MSM",
    "msm-g1-equal": "G1 MSM, equal scalars",
    "ntt": "NTT",
    "proof": "Warm proof",
    "proof-bits": "Warm proof, 90% bits",
    "proof-portable": "Warm proof, portable tier",
    "fullprove": "Inputs to a warm proof",
    "witness-kept": "Witness from a kept calculator",
    "witness-process": "Witness, whole process",
    "process": "Whole process",
    "fullprove-process": "Inputs to a proof, whole process",
    "process-cold": "Whole process, empty driver cache",
}
HEADLINE = Key("wezk", "proof", BN254, 20)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def _amount(value: float | None, unit: str) -> str:
    return "not measured" if value is None else f"{_number(value)} {unit}"


@dataclass
class Row:
    """One figure of wezk's, and what it is compared with if there is a peer."""

    work: str
    ours: float | None
    peer: str = ""
    theirs: float | None = None
    unit: str = "ms"

    def cells(self) -> list[str]:
        ratio = self.ours / self.theirs if self.ours is not None and self.theirs else None
        return [
            self.work,
            _amount(self.ours, self.unit),
            self.peer,
            _amount(self.theirs, self.unit) if self.peer else "",
            "" if ratio is None else _number(ratio),
        ]


def _title(key: Key, remark: str = "") -> str:
    device = key.who.removeprefix("wezk").strip("-")
    words = [TITLES[key.work], key.subject(), remark]
    return ", ".join(filter(None, [*words, device and f"`--device {device}`"]))


def _tried(results: Results, who: str, work: str) -> list[Key]:
    keys = [key for key in results.outcomes if (key.who, key.work) == (who, work)]
    keys = [key for key in keys if not key.circuit]
    return sorted(keys, key=lambda key: (CURVES.index(key.curve), key.log_n))


def _beside(results: Results, ours: Key, peer: Key) -> Row:
    return Row(_title(ours), results.figure(ours), peer.who, results.figure(peer))


def _sppark(results: Results) -> Iterator[Row]:
    for work in SPPARK_WORK:
        for key in _tried(results, "wezk", work):
            peer = key._replace(who="sppark")
            if work != "proof" or key.log_n == HEADLINE.log_n or results.figure(peer):
                yield _beside(results, key, peer)


def _tuned_sppark(results: Results) -> Iterator[Row]:
    for work in SPPARK_WORK:
        for key in _tried(results, "wezk", work):
            peer = key._replace(who="sppark")
            if theirs := results.figure(peer, "tuned_ms"):
                bits = results.figure(peer, "tuned_window") if work != "proof" else None
                name = f"sppark, {bits:.0f} bits" if bits else "sppark"
                yield Row(_title(key), results.figure(key), name, theirs)


def _processes(results: Results) -> Iterator[Row]:
    for name in ("rapidsnark", "snarkjs"):
        for peer in _tried(results, name, "process"):
            yield _beside(results, peer._replace(who="wezk-cpu"), peer)
    for peer in _tried(results, "rapidsnark", "process"):
        yield _beside(results, peer._replace(who="wezk-gpu"), peer)


def _circuits(results: Results) -> Iterator[Row]:
    keys = [key for key in results.outcomes if key.circuit]
    for ours in keys:
        if not ours.who.startswith("wezk"):
            continue
        work = "witness-process" if ours.work == "witness-kept" else ours.work
        rivals = [key for key in keys if (key.circuit, key.work) == (ours.circuit, work)]
        rows = [_beside(results, ours, key) for key in rivals if not key.who.startswith("wezk")]
        yield from rows or [Row(_title(ours), results.figure(ours))]


def _snarkrs(results: Results) -> Iterator[Row]:
    for work, who in (("proof", "wezk"), ("process", "wezk-gpu")):
        for peer in _tried(results, "snarkrs", work):
            yield _beside(results, peer._replace(who=who), peer)


def _memory(results: Results) -> Iterator[Row]:
    for peer in _tried(results, "rapidsnark", "process")[-1:]:
        for key in (peer._replace(who="wezk-cpu"), peer._replace(who="wezk-gpu")):
            ours, theirs = (results.figure(k, "peak_rss_mib") for k in (key, peer))
            yield Row(_title(key, "peak resident"), ours, peer.who, theirs, unit="MiB")
    for key, name, remark in (
        (HEADLINE, "peak_gpu_mib", "on the GPU"),
        (Key("wezk-gpu", "process", BN254, 20), "peak_private_mib", "private host memory"),
    ):
        if key in results.outcomes:
            yield Row(_title(key, remark), results.figure(key, name), unit="MiB")


def _alone(results: Results) -> Iterator[Row]:
    for key in UNMATCHED:
        if key in results.outcomes:
            yield Row(_title(key), results.figure(key))


def _itself(results: Results) -> Iterator[Row]:
    figure = results.figure
    for key in _tried(results, "wezk", "msm-g1-equal"):
        uniform = figure(key._replace(work="msm-g1"))
        yield Row(_title(key), figure(key), "uniform scalars", uniform)
    for key in _tried(results, "wezk-auto", "process"):
        engines = [figure(key._replace(who=who)) for who in ("wezk-cpu", "wezk-gpu")]
        better = min(filter(None, engines)) if all(engines) else None
        yield Row(_title(key), figure(key), "the better engine", better)
    small, large = HEADLINE._replace(log_n=18), HEADLINE._replace(log_n=22)
    if large in results.outcomes:
        for name, remark, unit in (
            ("ms", "time", "ms"),
            ("peak_gpu_mib", "GPU memory", "MiB"),
            ("peak_host_mib", "host memory", "MiB"),
        ):
            yield Row(_title(large, remark), figure(large, name), "2^18", figure(small, name), unit)


SECTIONS: dict[str, Callable[[Results], Iterable[Row]]] = {
    "Circuits from circom": _circuits,
    "Beside snarkrs (WebGPU)": _snarkrs,
    "Beside sppark (CUDA)": _sppark,
    "Beside sppark with its window tuned to each size": _tuned_sppark,
    "Beside CPU provers": _processes,
    "Beside itself": _itself,
    "With no peer": _alone,
    "Memory": _memory,
}


def markdown(results: Results) -> str:
    lines = ["# wezk beside its peers", ""]
    lines += [f"- {name}: {value}" for name, value in results.machine.items()]
    lines += [
        "",
        "A ratio is wezk's figure over the other's, so below 1 wezk wins.",
        "sppark's time for a proof is that of four G1 MSMs, one G2 MSM and six NTTs.",
        "Those pay five uploads and five sorts, which a prover built on it could share.",
    ]
    for heading, section in SECTIONS.items():
        if rows := list(section(results)):
            lines += ["", f"## {heading}", ""]
            lines += ["| Work | wezk | Beside | Its figure | Ratio |"]
            lines += ["|---|--:|---|--:|--:|"]
            lines += [f"| {' | '.join(row.cells())} |" for row in rows]
    if failures := results.failures():
        lines += ["", "## Not measured", ""]
        lines += [f"- {key}: {why}" for key, why in failures.items()]
    return "\n".join(lines) + "\n"
