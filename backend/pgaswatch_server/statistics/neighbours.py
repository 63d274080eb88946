"""Judges a step between two commits by launches that took turns in one allocation.

Every value is a logarithm. docs/detection.md gives the method.
"""

import math

import numpy as np
from scipy.special import gammaincc, ndtr

from pgaswatch_server.statistics.launches import Floats, Integers

FEWEST_LAUNCHES = 2
# Of an alert from launch noise, over all of a machine's series and neighbours.
_RISK = 0.02
# Each launch is paired with this many of the commit's next ones, so the cost stays linear.
_PARTNERS = 4
_MOST_LAUNCHES = 50
_LEAST_AGREEMENT = 0.8

# Differences between launches are counted in bins of these sizes.
SIZES = np.geomspace(1e-3, 10, 100)
# A difference that was seen makes one that is a quarter larger or smaller nearly as likely.
_AT_LEAST = ndtr(np.log(SIZES[:, None] / SIZES) / 0.25)
# What few launches cannot rule out: placement that costs 2.5 times, and an outlier of any size.
_UNSEEN = 0.3 * ndtr(np.log(math.log(2.5) / SIZES) / 0.3) + 0.01
_WEIGHT_OF_THE_UNSEEN = 2


def launch_differences(values: Floats, groups: Integers) -> tuple[Integers, Integers]:
    """For pairs of launches of one group: the index of the first, and the difference's bin."""
    firsts = [np.flatnonzero(groups[lag:] == groups[:-lag]) for lag in range(1, _PARTNERS + 1)]
    sizes = [np.abs(values[first + lag] - values[first]) for lag, first in enumerate(firsts, 1)]
    return np.concatenate(firsts), SIZES[:-1].searchsorted(np.concatenate(sizes))


def noise_tail(own: Integers, related: Integers, repeats: int) -> Floats:
    """For each of `SIZES`, the chance that two launches of one commit differ by as much.

    `own` and `related` count differences by bin. Only the series' own repeated launches weigh
    against the unseen, since its relatives were measured in those same launches.
    """
    seen = np.maximum(*(counts @ _AT_LEAST / max(counts.sum(), 1) for counts in (own, related)))
    weights = repeats + _WEIGHT_OF_THE_UNSEEN
    tail: Floats = (repeats * seen + _WEIGHT_OF_THE_UNSEEN * _UNSEEN) / weights
    return tail


def step_evidence(before: Floats, after: Floats, tail: Floats) -> float:
    """Minus the logarithm of the chance that noise does this. Fisher's method joins the pairs."""
    gaps = (after[-_MOST_LAUNCHES:, None] - before[-_MOST_LAUNCHES:]).ravel()
    gaps *= np.sign(np.median(gaps))
    if np.mean(gaps > 0) < _LEAST_AGREEMENT:
        return 0.0
    # An outlier says no more than a typical pair does.
    gaps = np.minimum(gaps, np.median(gaps))
    either_way = np.interp(np.abs(gaps), SIZES, tail)
    chances = np.where(gaps > 0, either_way / 2, 1 - either_way / 2)
    pairs = min(len(before), len(after), _MOST_LAUNCHES)
    chance = 2 * gammaincc(pairs, -pairs * np.log(chances).mean())
    return -math.log(max(chance, 1e-300))


def evidence_needed(comparisons: int) -> float:
    return math.log(max(comparisons, 1) / _RISK)
