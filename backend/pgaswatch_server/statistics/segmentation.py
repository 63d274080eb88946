"""The likeliest way to cut a sequence into level stretches."""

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


def best_cuts(totals: Floats, cost_of_a_cut: float) -> list[int]:
    """`totals` are running log-likelihoods, a column for each candidate level.

    Exact: each round allows one more cut, for every prefix at once, until none gains by it.
    """
    # A row for each level: NumPy is much quicker along the long axis.
    totals = totals.T.copy()
    best = totals.max(axis=0)
    rounds = []
    while True:
        on_entering = best - cost_of_a_cut - totals
        with_last_level = np.maximum.accumulate(on_entering, axis=1) + totals
        improved = with_last_level.max(axis=0)
        gained = improved > best + 1e-9
        if not gained.any():
            break
        rounds.append((gained, on_entering, with_last_level))
        best = np.maximum(best, improved)

    cuts = []
    end = len(best) - 1
    for gained, on_entering, with_last_level in reversed(rounds):
        if gained[end]:
            end = int(on_entering[with_last_level[:, end].argmax(), : end + 1].argmax())
            cuts.append(end)
    return cuts[::-1]
