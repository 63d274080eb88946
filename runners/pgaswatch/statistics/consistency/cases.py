"""A case is two series of one build, of which the first should not cost more than the second."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from statistics import median

import numpy as np
from numpy.typing import ArrayLike

from pgaswatch.documents.runs import series_key
from pgaswatch.job_documents import SeriesName
from pgaswatch.statistics.constants import LARGE_CHANGE, RISK
from pgaswatch.statistics.model.judgement import Judgement, Verdict
from pgaswatch.statistics.model.launches import Floats
from pgaswatch.system.text.changes import describe_size
from pgaswatch.system.text.units import format_value

AT_LEAST = 1 / (1 + LARGE_CHANGE)
"""Caches and alignment make smaller differences, which no maintainer could mend."""
FEWEST_LAUNCHES = math.ceil(-math.log2(RISK))
"""Fewer could all fail by chance."""
# Where code and buffers happen to lie decides between times this short, and amounts this small.
_LEAST_COST = {"s": 50e-9, "B": 1e6}


class Measured(SeriesName):
    unit: str

    @cached_property
    def key(self) -> str:
        return series_key(**self.model_dump(exclude={"unit"}))

    @property
    def bytes(self) -> int:
        """0 for a series without a size."""
        size = self.params.get("bytes")
        return size if type(size) is int else 0

    def with_bytes(self, size: int) -> "Measured":
        return Measured(**self.model_dump() | {"params": self.params | {"bytes": size}})

    @property
    def cost_unit(self) -> str:
        return "B" if self.unit == "B" else "s"

    def cost(self, values: ArrayLike) -> Floats:
        """A bandwidth becomes the time of one message."""
        own = np.asarray(values, float)
        return self.bytes / np.maximum(own, 1e-30) if self.unit == "B/s" else own

    def judged_cost(self, values: ArrayLike) -> Floats:
        return np.maximum(self.cost(values), _LEAST_COST[self.cost_unit])


@dataclass(frozen=True, eq=False)
class Case:
    subject: Measured
    reference: Measured
    allowed: float = 1
    """How many times the reference's cost the subject may have."""

    def speedups(self, subject: ArrayLike, reference: ArrayLike) -> Floats:
        """From the values of launches that belong together. Below 1, the subject costs more."""
        ours, theirs = self.subject.judged_cost(subject), self.reference.judged_cost(reference)
        speedups: Floats = self.allowed * theirs / ours
        return speedups

    def describe(self, subject: ArrayLike, reference: ArrayLike) -> str:
        one, other = self.subject, self.reference
        ours, theirs = float(np.median(one.cost(subject))), float(np.median(other.cost(reference)))
        size = describe_size(ours / theirs if theirs else 0)
        if one.ranks != other.ranks:
            how = f"uses {size} more memory than on {other.ranks} ranks"
        elif one.metric != other.metric:
            how = f"is {size} slower than {other.metric}"
        else:
            how = f"is {size} slower than with {other.bytes:,} B"
        each = " a message" if one.unit == "B/s" else ""
        first, second = (format_value(cost, one.cost_unit) for cost in (ours, theirs))
        return f"{one.label()} {how}: {first}{each} against {second}"


def judge_case(speedups: Sequence[float]) -> Judgement:
    """By the sign test, whose risk holds for any noise between launches."""
    ordered, speedup = sorted(speedups), median(speedups)
    outliers = _outliers_among(len(ordered))
    low, high = (ordered[outliers], ordered[-1 - outliers]) if outliers >= 0 else (None, None)
    verdict: Verdict = "holds" if speedup >= AT_LEAST else "undecided"
    return Judgement(speedup, low, high, "fails" if high and high < AT_LEAST else verdict)


@cache
def _outliers_among(launches: int) -> int:
    """How many may disagree with a verdict, or -1 if there are too few for any."""
    ways = accumulate(math.comb(launches, count) for count in range(launches))
    return sum(each / 2**launches <= RISK for each in ways) - 1
