"""The size of a change as a chart shows it, with its interval."""

import math
from statistics import NormalDist, median
from typing import NamedTuple

from pgaswatch.statistics.constants import CONFIDENCE, NEIGHBOURS, PRIOR_LOG_ODDS, SHORTEST_LEVEL
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.launches import Floats
from pgaswatch.statistics.model.noise import deviation_of

_ERRORS = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Effect(NamedTuple):
    size: float
    margin: float
    """Half the width of its 95% interval."""

    @classmethod
    def between(cls, before: Floats, after: Floats) -> "Effect":
        """Of independent costs. The noisier side gives the noise of both."""
        old, new = median(before.tolist()), median(after.tolist())
        deviation = max(deviation_of(before - old), deviation_of(after - new))
        count = len(before) + len(after)
        deviation *= math.sqrt(count / max(count - 2, 1))
        # A median's variance is π/2 times a mean's.
        error = deviation * math.sqrt((1 / len(before) + 1 / len(after)) * math.pi / 2)
        return cls(new - old, _ERRORS * error)

    @classmethod
    def of_evidence(cls, size: float, log_odds: float) -> "Effect":
        """For normal noise, the log odds are half the square of the size over its error."""
        return cls(size, _ERRORS * abs(size) / math.sqrt(2 * (log_odds - PRIOR_LOG_ODDS)))

    @classmethod
    def of_means(cls, before: Floats, after: Floats) -> "Effect":
        error = math.sqrt(before.var() / len(before) + after.var() / len(after))
        return cls(float(after.mean() - before.mean()), _ERRORS * error)


def beside(point: ChangePoint) -> tuple[slice, slice]:
    """The commits whose medians are a step's "before" and "after"."""
    first, end = point.index - NEIGHBOURS, point.index + NEIGHBOURS
    return slice(max(first, point.start), point.index), slice(point.index, min(end, point.end))


def is_shown(point: ChangePoint, costs: Floats) -> bool:
    """Whether its neighbours show most of it, as they do not for a brief spell or a slope."""
    near = costs[max(point.index - NEIGHBOURS, 0) : point.index], costs[point.index :][:NEIGHBOURS]
    own = [costs[side] for side in beside(point)]
    for before, after in (near, own):
        old, new = median(before.tolist()), median(after.tolist())
        if (new - old) * point.size <= point.size**2 / 2:
            return False
    is_past = [(side - (old + new) / 2) * point.size > 0 for side in own]
    return min(int((~is_past[0]).sum()), int(is_past[1].sum())) >= SHORTEST_LEVEL
