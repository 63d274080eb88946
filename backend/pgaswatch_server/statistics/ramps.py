"""Gradual drift shows up as many small change points. This finds them, so no commit is blamed."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from pgaswatch_server.statistics.change_points import ChangePoint
from pgaswatch_server.statistics.launches import Launches
from pgaswatch_server.statistics.noise import robust_deviation

# Steps fitted to a slope are a few deviations high, since the slope itself counts as noise.
_LARGEST_STEP = 6.0
_SHORTEST_RAMP = 10
_KNOTS = 14
# In log-likelihood: the penalty for each further step, and the margin by which a ramp must win.
_STEP_PENALTY, _MARGIN = 3.0, 3.0


def gradual_change_points(launches: Launches, points: list[ChangePoint]) -> Iterator[ChangePoint]:
    if not points:
        return
    deviation = robust_deviation(
        launches.medians - launches.segment_medians([point.index for point in points]), 0.7
    )

    def direction_if_small(point: ChangePoint) -> float:
        return float(np.sign(point.size)) if abs(point.size) < _LARGEST_STEP * deviation else 0.0

    for direction, run in groupby(points, direction_if_small):
        steps = list(run)
        if direction and _ramp_fits_better(launches, steps, deviation):
            yield from steps


def _ramp_fits_better(launches: Launches, steps: list[ChangePoint], deviation: float) -> bool:
    """Compares the steps with the best ramp: flat, then a straight slope, then flat again."""
    edges = [steps[0].start, *(point.index for point in steps), steps[-1].end]
    pieces = []
    for start, end in pairwise(edges):
        centre = launches.segment_median(start, end) / deviation
        pieces.append(np.clip(launches.medians[start:end] / deviation, centre - 3, centre + 3))
    misfit_of_steps = sum(float(piece.var()) * len(piece) for piece in pieces)
    values = np.concatenate(pieces)
    values -= values.mean()

    knots = np.arange(_KNOTS) * (len(values) - 1) / (_KNOTS - 1)
    first, last = np.nonzero(knots - knots[:, None] >= _SHORTEST_RAMP)
    if not len(first):
        return False
    rise = (np.arange(len(values)) - knots[first, None]) / (knots[last] - knots[first])[:, None]
    ramps = np.clip(rise, 0, 1)
    ramps -= ramps.mean(axis=1, keepdims=True)
    misfit_of_ramp = float(values @ values - ((ramps @ values) ** 2 / (ramps**2).sum(axis=1)).max())
    return (misfit_of_steps - misfit_of_ramp) / 2 + _STEP_PENALTY * (len(steps) - 1) > _MARGIN
