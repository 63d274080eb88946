"""Screens thousands of series for recent changes, preferring false positives to misses.

A matrix has a row for each series and a column for each commit. Its entries are logarithms, or NaN.
"""

import warnings

import numpy as np
from numpy.typing import NDArray

from pgaswatch.statistics.history.launches import Floats

Flags = NDArray[np.bool_]

_DEVIATIONS_FOR_A_STEP = 4.0
_DEVIATIONS_FOR_THE_NEWEST = 4.5
_CLIPPED_AT = 3.0
_FEWEST_TO_JUDGE_BY = 8
# The median size of the difference of two normal numbers, in their deviations.
_MEDIAN_DIFFERENCE = 0.954


def residuals(means: Floats) -> tuple[Floats, Floats]:
    """The residuals around each row's median, and the row's standard deviation."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        steps = np.nanmedian(np.abs(np.diff(means)), axis=1, keepdims=True)
        centred = means - np.nanmedian(means, axis=1, keepdims=True)
    return centred, np.fmax(steps / _MEDIAN_DIFFERENCE, 1e-3)


def has_stepped(means: Floats, smallest: float, shortest: int = 2) -> Flags:
    """Whether a row's last commits, at least `shortest` and at most half, differ from the rest."""
    centred, deviation = residuals(means)
    scaled = np.clip(centred / deviation, -_CLIPPED_AT, _CLIPPED_AT)[:, ::-1]
    sums, counts = np.nancumsum(scaled, axis=1), np.cumsum(~np.isnan(scaled), axis=1)
    late = slice(shortest - 1, means.shape[1] // 2)
    after, before = counts[:, late], counts[:, -1:] - counts[:, late]
    with np.errstate(divide="ignore", invalid="ignore"):
        shift = np.abs(sums[:, late] / after - (sums[:, -1:] - sums[:, late]) / before)
        is_clear = shift >= _DEVIATIONS_FOR_A_STEP * np.sqrt(1 / after + 1 / before)
    # A clipped shift understates a quiet series' step.
    matters = (shift * deviation >= smallest / 2) | (shift >= _CLIPPED_AT - 1)
    stepped: Flags = (is_clear & matters).any(axis=1)
    return stepped


def may_have_changed(means: Floats, smallest: float, large: float) -> Flags:
    centred, deviation = residuals(means)
    bound = np.maximum(_DEVIATIONS_FOR_THE_NEWEST * deviation, 0.8 * large)
    has_leapt = (np.abs(centred[:, -2:]) >= bound).any(axis=1)
    known = (~np.isnan(means)).sum(axis=1)
    is_young = (known > 0) & (known < _FEWEST_TO_JUDGE_BY)
    flags: Flags = has_stepped(means, smallest) | has_leapt | is_young
    return flags


def has_jumped(means: Floats, columns: list[int], least: float, deviations: float) -> Flags:
    """Whether a row differs, at any of `columns`, from the column before."""
    jumps = np.abs(np.diff(means)[:, [column - 1 for column in columns]])
    return np.asarray((jumps >= np.maximum(deviations * residuals(means)[1], least)).any(axis=1))


def averages_of(means: Floats, pools: list[list[int]]) -> Floats:
    """The average of each pool of rows, with outliers clipped."""
    centred, deviation = residuals(means)
    clipped = np.clip(centred, -_CLIPPED_AT * deviation, _CLIPPED_AT * deviation)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return np.array([np.nanmean(clipped[rows], axis=0) for rows in pools])
