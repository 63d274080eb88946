"""Judges many series at two commits at once, from few launches of each."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit, stdtr, stdtrit

from pgaswatch.statistics.constants import CONFIDENCE, LARGE_CHANGE, NEIGHBOURS, NOTABLE_CHANGE
from pgaswatch.statistics.model.budget import beyond_chance
from pgaswatch.statistics.model.launches import Flags, Floats


@dataclass(frozen=True)
class Side:
    """Logarithms, signed so that larger is worse. Each array has an entry for each series."""

    median: Floats
    mean: Floats
    best: Floats
    worst: Floats
    is_zero: Flags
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
    """The two commits' launches must not overlap, unless the slowdown is very large."""
    size, repeats = head.median - base.median, base.launches + head.launches - 2
    with np.errstate(divide="ignore", invalid="ignore"):
        variance = (base.squares + head.squares) / repeats
        by_launches = np.sqrt(variance * (1 / base.launches + 1 / head.launches))
    by_history = np.hypot(base.noise, head.noise)
    through_zero = base.is_zero != head.is_zero
    error = np.where(through_zero, np.nan, np.fmax(by_history, by_launches))
    # Timings have heavier tails than normal noise, however long their history is.
    freedom = np.where(np.isnan(by_history), np.maximum(repeats, 1), NEIGHBOURS + 2)
    freedoms, which = np.unique(freedom, return_inverse=True)
    margin = error * stdtrit(freedoms, (1 + CONFIDENCE) / 2)[which].astype(np.float64)
    smallest = np.log1p(NOTABLE_CHANGE)

    def is_clear(slowdown: Floats) -> Flags:
        log_odds, notable = np.full(len(size), -np.inf), (slowdown >= smallest) & (error >= 0)
        with np.errstate(divide="ignore"):
            log_odds[notable] = -logit(stdtr(freedom[notable], -slowdown[notable] / error[notable]))
        clear: Flags = through_zero | beyond_chance(slowdown, margin, np.minimum(log_odds, 700))
        return clear

    is_apart = head.best > base.worst
    # Where launches overlap, a median can jump between two levels, so the means must agree.
    sure_size = np.where(is_apart, size, np.minimum(size, head.mean - base.mean))
    is_large = (sure_size >= np.log1p(2 * LARGE_CHANGE)) & (sure_size - margin > smallest)
    is_worse = is_clear(sure_size) & (is_apart | is_large)
    verdicts = np.select(
        [
            is_worse,
            is_clear(-size) & (head.worst < base.best),
            (np.abs(size) < smallest) & (~np.isnan(error) | base.is_zero),
        ],
        ["regression", "improvement", "unchanged"],
        "unclear",
    )
    return Differences(size, margin, verdicts.tolist())
