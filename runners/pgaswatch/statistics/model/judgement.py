"""What a claim comes to at one commit."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["holds", "fails", "undecided"]


@dataclass(frozen=True)
class Judgement:
    speedup: float
    low: float | None
    high: float | None
    verdict: Verdict
