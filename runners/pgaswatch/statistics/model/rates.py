"""The same model for what either happens to a launch or does not, such as a crash or a stall."""

import math

import numpy as np

from pgaswatch.statistics.constants import LEAST_JUMP, MOST_LOG_RATIO
from pgaswatch.statistics.model.launches import Floats, Integers
from pgaswatch.statistics.model.odds import Fit
from pgaswatch.statistics.model.segmentation import running_totals

# The grid of levels, even in log odds. At its ends a launch counts as much as an outlier does.
_LOG_ODDS = np.arange(-MOST_LOG_RATIO, MOST_LOG_RATIO + 0.1, 0.5)
_RATES = 1 / (1 + np.exp(-_LOG_ODDS))
_JUMP_PRIOR = (np.abs(_LOG_ODDS[:, None] - _LOG_ODDS) >= LEAST_JUMP) / len(_RATES)


def rate_fit(hits: Floats, launches: Integers) -> Fit:
    """Both have an entry for each commit."""
    fit = np.outer(hits, np.log(_RATES)) + np.outer(launches - hits, np.log1p(-_RATES))
    return Fit(_RATES, running_totals(fit), _JUMP_PRIOR)


def log_likelihood(hits: int, launches: int) -> float:
    """Of that many hits in a given order, at the rate that fits them best."""
    return sum(count * math.log(count / launches) for count in (hits, launches - hits) if count)


def chance_of_so_many(before: tuple[int, int], after: tuple[int, int]) -> float:
    """Fisher's exact test, one-sided. Each side has its hits and its launches."""
    hits, launches = before[0] + after[0], before[1] + after[1]
    ways = (
        math.comb(after[1], n) * math.comb(before[1], hits - n) for n in range(after[0], hits + 1)
    )
    return sum(ways) / math.comb(launches, hits)


def launches_to_rule_out(rate: float, risk: float) -> int:
    """So many in a row are spared with no more than that probability."""
    return 1 if rate >= 1 else math.ceil(math.log(risk) / math.log1p(-rate))
