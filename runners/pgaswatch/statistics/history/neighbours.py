"""Tests for a step between two commits whose launches were interleaved in one allocation.

Every value is a logarithm. docs/detection.md gives the method.
"""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import gammaincc, ndtr

from pgaswatch.statistics.history.launches import Floats, Integers

FEWEST_LAUNCHES = 2
# The accepted risk of a false alert, over all of a machine's series and commit pairs.
_RISK = 0.04
# Series that step together lower the threshold, up to a cap: one bad launch moves hundreds.
_MOST_IN_SUPPORT = 10
# Each launch is paired with this many of the commit's next ones, so the cost stays linear.
_PARTNERS = 4
_MOST_LAUNCHES = 50
_LEAST_AGREEMENT = 0.8
_FEWEST_TO_RANK = 6
_LEAST_AHEAD = 0.7
_MOST_MODES = 3

# Differences between launches are counted in bins of these sizes.
SIZES = np.geomspace(1e-3, 10, 100)
# A difference that was seen makes one that is 15% larger or smaller nearly as likely.
_AT_LEAST = ndtr(np.log(SIZES[:, None] / SIZES) / 0.15)
# The prior: a placement that is 2.5 times slower, and an outlier of any size.
_PRIOR_TAIL = 0.3 * ndtr(np.log(math.log(2.5) / SIZES) / 0.3) + 0.01
_PRIOR_WEIGHT = 2


def launch_differences(values: Floats, groups: Integers) -> tuple[Integers, Integers]:
    """For pairs of launches of one group: the index of the first, and the difference's bin."""
    firsts = [np.flatnonzero(groups[lag:] == groups[:-lag]) for lag in range(1, _PARTNERS + 1)]
    sizes = [np.abs(values[first + lag] - values[first]) for lag, first in enumerate(firsts, 1)]
    return np.concatenate(firsts), SIZES[:-1].searchsorted(np.concatenate(sizes))


def noise_tail(own: Integers, related: Integers, repeats: int) -> Floats:
    """For each of `SIZES`, the probability that two launches of one commit differ by as much.

    `own` and `related` count differences by bin. Only the series' own repeated launches outweigh
    the prior, since related series were measured in those same launches.
    """
    seen = np.maximum(*(counts @ _AT_LEAST / max(counts.sum(), 1) for counts in (own, related)))
    weights = repeats + _PRIOR_WEIGHT
    tail: Floats = (repeats * seen + _PRIOR_WEIGHT * _PRIOR_TAIL) / weights
    return tail


def step_evidence(before: Floats, after: Floats, tail: Floats) -> float:
    """Minus the logarithm of the p-value of the step. Larger input values must be worse."""
    fast, slow = sorted((before[-_MOST_LAUNCHES:], after[-_MOST_LAUNCHES:]), key=_median)
    chances = [_chance_of_the_pairs(fast, slow, tail)]
    if min(len(fast), len(slow)) >= _FEWEST_TO_RANK:
        chances.append(_chance_of_the_best(fast, slow, tail))
    # Either commit could have been the slow one, and either test could have shown it.
    return -math.log(max(2 * len(chances) * min(chances), 1e-300))


def _median(values: Floats) -> float:
    return float(np.median(values))


def _chance_of_the_pairs(fast: Floats, slow: Floats, tail: Floats) -> float:
    """Fisher's method, with the mean over all pairs in place of one way to pair the launches."""
    gaps = (slow[:, None] - fast).ravel()
    if np.mean(gaps > 0) < _LEAST_AGREEMENT:
        return 1.0
    # Cap each gap at the median, so that an outlier counts no more than a typical pair.
    gaps = np.minimum(gaps, np.median(gaps))
    either_way = np.interp(np.abs(gaps), SIZES, tail)
    chances = np.where(gaps > 0, either_way / 2, 1 - either_way / 2)
    pairs = min(len(fast), len(slow))
    return float(gammaincc(pairs, -pairs * np.log(chances).mean()))


def _chance_of_the_best(fast: Floats, slow: Floats, tail: Floats) -> float:
    """The p-value that most of `fast` beat all of `slow` by this gap. Robust to slow outliers.

    Without a step, the order of launches is independent of their gaps, so the probabilities
    multiply.
    """
    ordered, total = np.sort(fast), len(fast) + len(slow)
    counts = range(math.ceil(_LEAST_AHEAD * len(fast)), len(fast) + 1)
    least = 1.0
    for ahead in counts:
        if (gap := slow.min() - ordered[ahead - 1]) > 0:
            of_order = math.comb(len(fast), ahead) / math.comb(total, ahead)
            differing = float(np.interp(gap, SIZES, tail))
            least = min(least, of_order * _chance_of_a_gap(ahead, total, differing))
    return len(counts) * least


def _chance_of_a_gap(ahead: int, total: int, differing: float) -> float:
    """For the worst case: bimodal noise whose pairs span the gap with probability `differing`."""
    if differing >= 0.5:
        return 1.0
    rare, fewer = (1 - math.sqrt(1 - 2 * differing)) / 2, min(ahead, total - ahead)
    exactly = math.comb(total, fewer) * rare**fewer * (1 - rare) ** (total - fewer)
    return min(1.0, _MOST_MODES * exactly)


def evidence_needed(evidence: Sequence[float], comparisons: int) -> float:
    """The Benjamini-Hochberg threshold for related series at a commit. Infinite if none passes."""
    strongest = sorted(evidence, reverse=True)[:_MOST_IN_SUPPORT]
    for count in range(len(strongest), 0, -1):
        if strongest[count - 1] >= (needed := math.log(max(comparisons / count, 1) / _RISK)):
            return needed
    return math.inf
