"""Screens thousands of series for recent changes, preferring false positives to misses.

A matrix has a row for each series and a column for each commit. Its entries are costs, or NaN.
"""

import warnings

import numpy as np

from pgaswatch.statistics.constants import LEAST_DEVIATION, NEIGHBOURS, OUTLIER
from pgaswatch.statistics.model.launches import Flags, Floats
from pgaswatch.statistics.model.newest import least_suspected
from pgaswatch.statistics.model.noise import MEDIAN_DIFFERENCE


def _scaled(costs: Floats) -> tuple[Floats, Floats]:
    """The residuals around each row's median, in deviations, and the row's deviation."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        steps = np.nanmedian(np.abs(np.diff(costs)), axis=1, keepdims=True)
        centred = costs - np.nanmedian(costs, axis=1, keepdims=True)
    deviation = np.fmax(steps / MEDIAN_DIFFERENCE, LEAST_DEVIATION)
    return centred / deviation, deviation


def has_stepped(costs: Floats, threshold: float, shortest: int = 2) -> Flags:
    """Whether a row's last commits, at least `shortest` and at most half, differ from the rest."""
    scaled, deviation = _scaled(costs)
    scaled = np.clip(scaled, -OUTLIER, OUTLIER)[:, ::-1]
    sums, counts = np.nancumsum(scaled, axis=1), np.cumsum(~np.isnan(scaled), axis=1)
    late = slice(shortest - 1, costs.shape[1] // 2)
    after, before = counts[:, late], counts[:, -1:] - counts[:, late]
    with np.errstate(divide="ignore", invalid="ignore"):
        shift = np.abs(sums[:, late] / after - (sums[:, -1:] - sums[:, late]) / before)
        is_clear = shift >= (OUTLIER + 1) * np.sqrt(1 / after + 1 / before)
    # A clipped shift understates a quiet series' step.
    matters = (shift * deviation >= threshold / 2) | (shift >= OUTLIER - 1)
    stepped: Flags = (is_clear & matters).any(axis=1)
    return stepped


def may_have_changed(costs: Floats, threshold: float, new: int) -> Flags:
    """The last `new` columns have not been analysed yet."""
    scaled, deviation = _scaled(costs)
    bound = np.maximum(OUTLIER, least_suspected(0) / deviation)
    has_leapt = (np.abs(scaled[:, -new - 1 :]) >= bound).any(axis=1)
    known = (~np.isnan(costs)).sum(axis=1)
    flags: Flags = has_stepped(costs, threshold) | has_leapt | (known > 0) & (known < NEIGHBOURS)
    return flags


def averages_of(costs: Floats, pools: list[list[int]]) -> Floats:
    """The average of each pool of rows, with outliers clipped."""
    scaled, deviation = _scaled(costs)
    clipped = np.clip(scaled, -OUTLIER, OUTLIER) * deviation
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return np.array([np.nanmean(clipped[rows], axis=0) for rows in pools])
