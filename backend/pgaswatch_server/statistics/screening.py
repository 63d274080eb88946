"""Tells at once, for thousands of series, which few have moved lately. It errs towards yes.

A matrix has a row for each series and a column for each commit. Its entries are logarithms, or NaN.
"""

import warnings

import numpy as np
from numpy.typing import NDArray

from pgaswatch_server.statistics.launches import Floats

Flags = NDArray[np.bool_]

_DEVIATIONS_FOR_A_STEP = 4.0
_DEVIATIONS_FOR_THE_NEWEST = 4.5
_CLIPPED_AT = 3.0
_FEWEST_TO_JUDGE_BY = 8
# The median size of the difference of two normal numbers, in their deviations.
_MEDIAN_DIFFERENCE = 0.954


def residuals(levels: Floats) -> tuple[Floats, Floats]:
    """About each row's median, and the row's deviation."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        steps = np.nanmedian(np.abs(np.diff(levels)), axis=1, keepdims=True)
        centred = levels - np.nanmedian(levels, axis=1, keepdims=True)
    return centred, np.fmax(steps / _MEDIAN_DIFFERENCE, 1e-3)


def has_stepped(levels: Floats, smallest: float, shortest: int = 2) -> Flags:
    """Whether a row's last commits, at least `shortest` and at most half, differ from the rest."""
    centred, deviation = residuals(levels)
    scaled = np.clip(centred / deviation, -_CLIPPED_AT, _CLIPPED_AT)[:, ::-1]
    sums, counts = np.nancumsum(scaled, axis=1), np.cumsum(~np.isnan(scaled), axis=1)
    late = slice(shortest - 1, levels.shape[1] // 2)
    after, before = counts[:, late], counts[:, -1:] - counts[:, late]
    with np.errstate(divide="ignore", invalid="ignore"):
        shift = np.abs(sums[:, late] / after - (sums[:, -1:] - sums[:, late]) / before)
        is_clear = shift >= _DEVIATIONS_FOR_A_STEP * np.sqrt(1 / after + 1 / before)
    # A clipped shift understates a quiet series' step.
    matters = (shift * deviation >= smallest / 2) | (shift >= _CLIPPED_AT - 1)
    stepped: Flags = (is_clear & matters).any(axis=1)
    return stepped


def deserves_a_look(levels: Floats, smallest: float, large: float) -> Flags:
    centred, deviation = residuals(levels)
    bound = np.maximum(_DEVIATIONS_FOR_THE_NEWEST * deviation, 0.8 * large)
    has_leapt = (np.abs(centred[:, -2:]) >= bound).any(axis=1)
    known = (~np.isnan(levels)).sum(axis=1)
    is_young = (known > 0) & (known < _FEWEST_TO_JUDGE_BY)
    flags: Flags = has_stepped(levels, smallest) | has_leapt | is_young
    return flags


def has_jumped(levels: Floats, columns: list[int], least: float, deviations: float) -> Flags:
    """Whether a row differs, at any of `columns`, from the column before."""
    jumps = np.abs(np.diff(levels)[:, [column - 1 for column in columns]])
    return np.asarray((jumps >= np.maximum(deviations * residuals(levels)[1], least)).any(axis=1))


def averages_of(levels: Floats, pools: list[list[int]]) -> Floats:
    """A row for each pool of rows, without their outliers."""
    centred, deviation = residuals(levels)
    clipped = np.clip(centred, -_CLIPPED_AT * deviation, _CLIPPED_AT * deviation)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return np.array([np.nanmean(clipped[rows], axis=0) for rows in pools])
