"""The likeliest step among the newest commits, however little has been seen of it yet."""

import math

import numpy as np

from pgaswatch.statistics.constants import (
    HINDSIGHT,
    NEIGHBOURS,
    NOTABLE_CHANGE,
    PRIOR_LOG_ODDS,
    SAME_LEVEL,
    SHORTEST_LEVEL,
)
from pgaswatch.statistics.model.change_points import ChangePoint, plausible_range
from pgaswatch.statistics.model.launches import Launches
from pgaswatch.statistics.model.noise import Noise

FEWEST_COMMITS = 2 * SHORTEST_LEVEL


def newest_step(launches: Launches, least: float) -> ChangePoint | None:
    """By Page's test, for a step of at least `least` in a history that has no earlier one.

    Its evidence is far below 0 for a quiet series that has not moved, and near the prior's for one
    that is too noisy to tell.
    """
    start, end = max(len(launches) - HINDSIGHT, 0), len(launches)
    if end < FEWEST_COMMITS:
        return None
    settled = max(end - SHORTEST_LEVEL, start + FEWEST_COMMITS - 1)
    first = max(end - NEIGHBOURS, start + FEWEST_COMMITS - 1)
    noise, old = Noise.around(launches.window(start, settled), []), launches.level(start, first)
    recent = launches.window(first, end)
    seen = np.array([recent.level(index, len(recent)) for index in range(len(recent))]) - old
    sizes = np.concatenate(([0, least, -least], seen[np.abs(seen) > least]))
    fit = recent.evidence(noise.log_likelihood(noise.ticks(recent.costs[:, None] - old - sizes)))
    ratios = (fit[:, 1:] - fit[:, :1])[::-1].cumsum(axis=0)[::-1] * noise.weight
    place, size = np.unravel_index(ratios.argmax(), ratios.shape)
    earliest, latest = plausible_range(ratios[:, size], int(place))
    evidence = float(ratios[place, size]) + PRIOR_LOG_ODDS
    step = ChangePoint(int(place), earliest, latest, start - first, len(recent), 0, evidence)
    return step.shifted(first, size=float(sizes[size + 1]))


def least_suspected(threshold: float) -> float:
    """A step of the notable size reads smaller half of the time, so this lies a little below it."""
    return (1 - SAME_LEVEL) * math.log1p(max(threshold, NOTABLE_CHANGE))
