"""The arithmetic of an index. Its series are fixed at the base, so no later one can move it."""

from dataclasses import dataclass

import numpy as np

from pgaswatch.statistics.model.launches import Floats, Integers


@dataclass(frozen=True)
class Basket:
    base: int
    """The column of the base commit."""
    members: Integers
    """The rows of the series that had a value by then."""
    sources: Integers
    """For each member and column, the column whose value counts there."""
    log_speedups: Floats
    """For each member and column, against the base."""

    @property
    def index(self) -> Floats:
        geometric_means: Floats = np.exp(self.log_speedups.mean(axis=0))
        return geometric_means


def basket_of(log_speeds: Floats, release: int) -> Basket:
    """`log_speeds` has a row for each series and a column for each commit, with NaN for no value.

    The base is the newest column with a value up to `release`, or else the first with one. A series
    keeps its last value while it has none, and has its first one before that.
    """
    has_value = ~np.isnan(log_speeds)
    measured = np.flatnonzero(has_value.any(axis=0))
    base = int(max(measured[measured <= release], default=measured[0]))
    members = np.flatnonzero(has_value[:, : base + 1].any(axis=1))
    first = has_value[members].argmax(axis=1, keepdims=True)
    columns = np.where(has_value[members], np.arange(log_speeds.shape[1]), first)
    sources = np.maximum.accumulate(columns, axis=1)
    held = np.take_along_axis(log_speeds[members], sources, axis=1)
    return Basket(base, members, sources, held - held[:, [base]])
