"""Optimal partitioning of a sequence into segments of constant mean."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pgaswatch_server.statistics.launches import Floats

_Number = TypeVar("_Number", np.float64, np.intp)


def distinct(values: NDArray[_Number]) -> NDArray[_Number]:
    """Like `np.unique`, which is several times slower on so few values."""
    return np.array(sorted(set(values.tolist())), values.dtype)


def running_totals(fit: Floats) -> Floats:
    """Row t of the answer sums the first t rows of `fit`."""
    totals = np.zeros((len(fit) + 1, fit.shape[1]))
    np.cumsum(fit, axis=0, out=totals[1:])
    return totals


def best_change_points(totals: Floats, penalty: float) -> list[int]:
    """`totals` are cumulative log-likelihoods, with a column for each candidate mean.

    The result is exact: each round allows every prefix one more change point, until none improves.
    """
    # A row for each candidate mean, since NumPy is much faster along the long axis.
    totals = totals.T.copy()
    best = totals.max(axis=0)
    rounds = []
    while True:
        on_entering = best - penalty - totals
        with_last_mean = np.maximum.accumulate(on_entering, axis=1) + totals
        improved = with_last_mean.max(axis=0)
        gained = improved > best + 1e-9
        if not gained.any():
            break
        rounds.append((gained, on_entering, with_last_mean))
        best = np.maximum(best, improved)

    points = []
    end = len(best) - 1
    for gained, on_entering, with_last_mean in reversed(rounds):
        if gained[end]:
            end = int(on_entering[with_last_mean[:, end].argmax(), : end + 1].argmax())
            points.append(end)
    return points[::-1]
