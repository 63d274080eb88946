"""Judges many series at two commits at once, from few launches of each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from pgaswatch.statistics.constants import CONFIDENCE, NOTABLE_CHANGE, RISK
from pgaswatch.statistics.model.large_slowdowns import (
    LARGE_SLOWDOWN,
    Estimate,
    large_slowdowns,
)
from pgaswatch.statistics.model.launches import Floats

# Timings have heavier tails than normal noise, however long their history is.
_FREEDOM_OF_A_HISTORY = 10


@dataclass(frozen=True)
class Side:
    """Logarithms, signed so that larger is worse. Each array has an entry for each series."""

    median: Floats
    mean: Floats
    best: Floats
    worst: Floats
    is_zero: NDArray[np.bool_]
    """The median is 0, so its logarithm only stands in for one."""
    launches: Floats
    squares: Floats
    """The sum of the launches' squared distances from their mean."""
    noise: Floats
    """The standard deviation between commits, or NaN without a history."""


@dataclass(frozen=True)
class Differences:
    size: Floats
    margin: Floats
    """Half the width of the 95% confidence interval, or NaN if the noise is unknown."""
    verdicts: list[str]


def differences(base: Side, head: Side) -> Differences:
    """The two commits' launches must not overlap. The risk is Bonferroni-corrected over series."""
    size, repeats = head.median - base.median, base.launches + head.launches - 2
    with np.errstate(divide="ignore", invalid="ignore"):
        variance = (base.squares + head.squares) / repeats
        by_launches = np.sqrt(variance * (1 / base.launches + 1 / head.launches))
    by_history = np.hypot(base.noise, head.noise)
    through_zero = base.is_zero != head.is_zero
    error = np.where(through_zero, np.nan, np.fmax(by_history, by_launches))
    freedoms, which = np.unique(
        np.where(np.isnan(by_history), np.maximum(repeats, 1), _FREEDOM_OF_A_HISTORY),
        return_inverse=True,
    )
    margin = error * stdtrit(freedoms, (1 + CONFIDENCE) / 2)[which]
    bound = error * stdtrit(freedoms, 1 - RISK / max(len(size), 1))[which]

    smallest = np.log1p(NOTABLE_CHANGE)
    is_clear = through_zero | (np.abs(size) >= np.maximum(bound, smallest))
    is_apart = head.best > base.worst
    is_worse = is_clear & is_apart
    # Where launches overlap, a median can jump between two modes, so the means must agree.
    sure_size = np.where(is_apart, size, np.minimum(size, head.mean - base.mean))
    if (~is_worse & (sure_size >= LARGE_SLOWDOWN) & (sure_size - margin > smallest)).any():
        estimates = map(Estimate, sure_size.tolist(), margin.tolist(), error.tolist())
        is_worse[large_slowdowns(list(estimates), smallest)] = True
    verdicts = np.select(
        [
            is_worse,
            is_clear & (head.worst < base.best),
            (np.abs(size) < smallest) & (~np.isnan(error) | base.is_zero),
        ],
        ["regression", "improvement", "unchanged"],
        "unclear",
    )
    return Differences(size, margin.astype(np.float64), verdicts.tolist())
