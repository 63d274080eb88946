"""Gradual drift shows up as many small change points. This finds them, so no commit is blamed."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from pgaswatch.statistics.history.change_points import ChangePoint
from pgaswatch.statistics.history.launches import Launches
from pgaswatch.statistics.history.noise import robust_deviation

# Steps fitted to a slope are a few deviations high, since the slope itself counts as noise.
_LARGEST_STEP = 6.0
_SHORTEST_RAMP = 10
_KNOTS = 14
# In standard deviations.
_OUTLIER = 2.5
# In log-likelihood, times the logarithm of the share of the commits that a ramp spans.
_PREFERENCE_FOR_LONG_RAMPS = 3.0
# In log-likelihood: the penalty for each further step, and the margin by which a ramp must win.
_STEP_PENALTY, _MARGIN = 6.0, 1.0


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
        if direction and _ramp_fits_better(launches, steps):
            yield from steps


def _ramp_fits_better(launches: Launches, steps: list[ChangePoint]) -> bool:
    """Compares the steps with the best ramp: flat, then a straight slope, then flat again."""
    edges = [steps[0].start, *(point.index for point in steps), steps[-1].end]
    window = launches.window(edges[0], edges[-1])
    places = [edge - edges[0] for edge in edges[1:-1]]
    residuals = window.medians - window.segment_medians(places)
    # Outliers fit neither shape, and would only blur the comparison.
    kept = np.flatnonzero(np.abs(residuals) < _OUTLIER * robust_deviation(residuals, 0.6))
    values = window.medians[kept] - window.medians[kept].mean()
    pieces = np.split(values, np.searchsorted(kept, places))
    misfit_of_steps = sum(float(piece.var()) * len(piece) for piece in pieces if len(piece))

    knots = np.arange(_KNOTS) * (len(window) - 1) / (_KNOTS - 1)
    first, last = np.nonzero(knots - knots[:, None] >= _SHORTEST_RAMP)
    if not len(first) or not misfit_of_steps:
        return False
    ramps = np.clip((kept - knots[first, None]) / (knots[last] - knots[first])[:, None], 0, 1)
    ramps -= ramps.mean(axis=1, keepdims=True)
    explained = (ramps @ values) ** 2 / ((ramps**2).sum(axis=1) + 1e-12)
    misfits = np.maximum(values @ values - explained, 1e-300)
    gains = len(values) / 2 * np.log(misfit_of_steps / misfits)
    # A short ramp is nearly a step, and has two free ends to fit the noise with.
    gains += _PREFERENCE_FOR_LONG_RAMPS * np.log((last - first) / (_KNOTS - 1))
    return float(gains.max()) + _STEP_PENALTY * (len(steps) - 1) > _MARGIN
