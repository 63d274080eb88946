"""Segmentation cuts a slope into small steps. This finds them, so that no commit is blamed."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from pgaswatch.statistics.constants import MOST_LOG_RATIO, NEIGHBOURS, OUTLIER, PRIOR_LOG_ODDS
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.launches import Integers, Launches
from pgaswatch.statistics.model.noise import deviation_of

# The grid of a slope's two ends.
_KNOTS = np.linspace(0, 1, 14)


def on_slopes(launches: Launches, points: Sequence[ChangePoint]) -> Iterator[ChangePoint]:
    residuals = launches.medians - launches.levels([point.index for point in points])
    deviation = deviation_of(residuals)

    # A slope counts as noise, so its steps are never many deviations high.
    def direction_if_small(point: ChangePoint) -> float:
        return float(np.sign(point.size)) * (abs(point.size) < 2 * OUTLIER * deviation)

    for direction, run in groupby(points, direction_if_small):
        steps = list(run)
        commits = np.arange(steps[0].start, steps[-1].end)
        # Outliers fit neither shape, and would only blur the comparison.
        commits = commits[np.abs(residuals[commits]) < OUTLIER * deviation]
        if direction and len(commits) and _log_odds_of_a_slope(launches, commits, steps) > 1:
            yield from steps


def _log_odds_of_a_slope(launches: Launches, commits: Integers, steps: list[ChangePoint]) -> float:
    """Against the steps. It is flat, then straight, then flat again."""
    costs = launches.medians[commits] - launches.medians[commits].mean()
    pieces = np.split(costs, commits.searchsorted([step.index for step in steps]))
    misfit_of_steps = sum(float(piece.var()) * len(piece) for piece in pieces if len(piece))
    length = steps[-1].end - steps[0].start - 1
    knots = steps[0].start + length * _KNOTS
    first, last = (knots[end, None] for end in np.nonzero(knots - knots[:, None] > NEIGHBOURS))
    if not len(first) or not misfit_of_steps:
        return -np.inf
    slopes = np.clip((commits - first) / (last - first), 0, 1)
    slopes -= slopes.mean(axis=1, keepdims=True)
    explained = (slopes @ costs) ** 2 / ((slopes**2).sum(axis=1) + 1e-12)
    gains = len(costs) / 2 * np.log(misfit_of_steps / np.maximum(costs @ costs - explained, 1e-300))
    # A short slope is nearly a step, and has two free ends to fit the noise with.
    gains += -PRIOR_LOG_ODDS * np.log((last - first).ravel() / length)
    return float(gains.max()) + MOST_LOG_RATIO * (len(steps) - 1)
