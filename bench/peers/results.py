"""Measurements, and the JSON file that keeps them."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

BN254 = "bn254"
BLS12_381 = "bls12-381"
CURVES = (BN254, BLS12_381)
CURVE_NAMES = {BN254: "BN254", BLS12_381: "BLS12-381"}

# What a Groth16 proof costs a library that offers only the parts.
PARTS_OF_A_PROOF = {"msm-g1": 4, "msm-g2": 1, "ntt": 6}

Figures = dict[str, float]


class Key(NamedTuple):
    """Who did which work, on which curve and at what size, or else for which circuit."""

    who: str
    work: str
    curve: str
    log_n: int
    circuit: str = ""

    def subject(self) -> str:
        return self.circuit or f"{CURVE_NAMES[self.curve]}, 2^{self.log_n}"

    def __str__(self) -> str:
        return f"{self.who}, {self.work}, {self.subject()}"


@dataclass
class Results:
    """Each key that was tried has its figures, among them "ms", or the reason it has none."""

    machine: dict[str, str] = field(default_factory=dict)
    outcomes: dict[Key, Figures | str] = field(default_factory=dict)

    def figure(self, key: Key, name: str = "ms") -> float | None:
        """One figure, if it was measured. sppark's time for a proof is the sum of its parts."""
        if (key.who, key.work) == ("sppark", "proof"):
            return self._sum_of_parts(key, name)
        outcome = self.outcomes.get(key)
        return outcome.get(name) if isinstance(outcome, dict) else None

    def _sum_of_parts(self, key: Key, name: str) -> float | None:
        total = 0.0
        for work, count in PARTS_OF_A_PROOF.items():
            # An NTT has no window to tune.
            part = self.figure(key._replace(work=work), "ms" if work == "ntt" else name)
            if part is None:
                return None
            total += count * part
        return total

    def failures(self) -> dict[Key, str]:
        return {key: why for key, why in self.outcomes.items() if isinstance(why, str)}

    def to_json(self) -> str:
        measurements = [
            key._asdict() | {"error" if isinstance(outcome, str) else "figures": outcome}
            for key, outcome in self.outcomes.items()
        ]
        return json.dumps({"machine": self.machine, "measurements": measurements}, indent=1) + "\n"

    def load(self, path: Path) -> None:
        """Add a file's measurements, replacing any of the same key."""
        document = json.loads(path.read_text(encoding="utf-8"))
        self.machine |= document["machine"]
        for entry in document["measurements"]:
            key = Key(*(entry[name] for name in Key._fields))
            self.outcomes[key] = entry["error"] if "error" in entry else entry["figures"]
