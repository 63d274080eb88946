"""Optimal partitioning of a sequence into segments of constant mean."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pgaswatch.statistics.model.launches import Floats

_Number = TypeVar("_Number", np.float64, np.intp)


def distinct(values: NDArray[_Number]) -> NDArray[_Number]:
    """Like `np.unique`, which is several times slower on so few values."""
    return np.array(sorted(set(values.tolist())), values.dtype)


def running_totals(fit: Floats) -> Floats:
    """Row t of the answer sums the first t rows of `fit`."""
    totals = np.zeros((len(fit) + 1, fit.shape[1]))
    np.cumsum(fit, axis=0, out=totals[1:])
    return totals


def _running_maximum(values: Floats, out: Floats) -> Floats:
    """Along each row. NumPy accumulates integers five times as fast as floats.

    A float's bits order like a signed integer if it is positive, and in reverse if it is negative.
    """
    if_any_positive = np.maximum.accumulate(values.view(np.int64), axis=1)
    if_all_negative = np.minimum.accumulate(values.view(np.uint64), axis=1)
    np.maximum(if_any_positive.view(np.float64), if_all_negative.view(np.float64), out=out)
    return out


def best_change_points(totals: Floats, penalty: float) -> list[int]:
    """`totals` are cumulative log-likelihoods, with a column for each candidate mean.

    The result is exact: each round allows every prefix one more change point, until none improves.
    """
    # A row for each candidate mean, since NumPy is much faster along the long axis.
    totals = totals.T.copy()
    best = totals.max(axis=0)
    # For each mean, the best score of entering it at or before each place.
    entered = np.empty_like(totals)
    rounds, first = [], 0
    while True:
        # A round changes nothing before the first prefix that the last one improved.
        own, running = totals[:, first:], entered[:, first:]
        on_entering = best[first:] - penalty - own
        if first:
            np.maximum(on_entering[:, 0], entered[:, first - 1], out=on_entering[:, 0])
        with_last_mean = _running_maximum(on_entering, out=running) + own
        improved = with_last_mean.max(axis=0)
        gained = improved > best[first:] + 1e-9
        if not gained.any():
            break
        rounds.append((first, best.copy(), gained, with_last_mean))
        unchanged = int((improved > best[first:]).argmax())
        np.maximum(best[first:], improved, out=best[first:])
        first += unchanged

    points = []
    end = len(best) - 1
    for first, best, gained, with_last_mean in reversed(rounds):
        if end >= first and gained[end - first]:
            last_mean = with_last_mean[:, end - first].argmax()
            end = int((best[: end + 1] - penalty - totals[last_mean, : end + 1]).argmax())
            points.append(end)
    return points[::-1]
