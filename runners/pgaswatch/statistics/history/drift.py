"""Measures the drift since a baseline."""

import math
from dataclasses import dataclass

from pgaswatch.statistics.constants import NOTABLE_CHANGE, SLACK
from pgaswatch.statistics.history.steps import Changes, offsets
from pgaswatch.statistics.model.effects import Effect
from pgaswatch.statistics.model.launches import Launches


@dataclass(frozen=True)
class Drift:
    effect: Effect
    """From the baseline to the newest commits, without the steps and flips between them."""
    evidence: float
    first: range
    last: range
    """The commits at each end whose medians were compared."""


def find_drift(
    launches: Launches, changes: Changes, baseline: int, threshold: float
) -> Drift | None:
    """`baseline` is the index of the commit to compare with."""
    drift = [point for point in changes.drift if point.index > baseline]
    if not drift:
        return None
    costs = launches.medians - offsets(changes.steps + changes.flips, len(launches))
    commits, count = range(max(0, baseline - SLACK), len(costs)), 2 * SLACK + 1
    first, last = commits[:count], commits[-count:]
    effect = Effect.between(costs[first], costs[last])
    # The commits at the ends could be outliers, so the change points must add up to most of it.
    is_supported = sum(point.size for point in drift) * effect.size > effect.size**2 / 2
    if abs(effect.size) < math.log1p(max(threshold, NOTABLE_CHANGE)) or not is_supported:
        return None
    evidence = sum(math.copysign(point.evidence, point.size * effect.size) for point in drift)
    return Drift(effect, evidence, first, last) if evidence > 0 else None
