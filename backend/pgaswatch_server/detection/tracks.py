"""A track is one series' timings on one kind of node, with the change points found in them."""

from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

import numpy as np

from pgaswatch.documents.amounts import floor_of, is_exact
from pgaswatch.statistics.history.exact import exact_changes
from pgaswatch.statistics.history.grouping import Span
from pgaswatch.statistics.history.node_kinds import split_by_kind
from pgaswatch.statistics.history.steps import Changes, find_changes
from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch.statistics.model.launches import Floats, Integers, Launches, costs_of, medians_of
from pgaswatch.statistics.model.newest import FEWEST_COMMITS
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.series.histories import History, Launch, Rows
from pgaswatch_server.results.series.sensitivity import threshold_of


@dataclass(eq=False)
class Track:
    """Indices count its measured commits. `positions` maps them to the branch."""

    history: History
    rows: Rows
    positions: Integers
    launches: Launches
    threshold: float
    changes: Changes
    pooled: set[int] = field(default_factory=set)
    batch_steps: dict[int, ChangePoint] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def is_short(self) -> bool:
        """Only a batch can show a step in so few commits."""
        return len(self) < FEWEST_COMMITS

    @property
    def series(self) -> Series:
        return self.history.series

    @property
    def worse(self) -> int:
        """The sign of a change of the value for the worse."""
        return 1 if self.series.better == "lower" else -1

    def node_kind(self, index: int) -> str:
        return str(self.history.node_kinds[self.rows["kind"][self._edges[index]]])

    def rows_of(self, start: int, end: int) -> slice:
        return slice(self._edges[max(start, 0)], self._edges[min(end, len(self))])

    def between(self, start: int, end: int) -> list[Launch]:
        return self.history.launches(self.rows[self.rows_of(start, end)])

    def value(self, commits: slice) -> float:
        """The median of the commits' values, in the series' unit, as charts show them."""
        centre: float = median(self._values[commits].tolist())
        return centre

    def span(self, good: int, bad: int) -> Span:
        return Span(int(self.positions[good]), int(self.positions[bad]))

    @cached_property
    def _values(self) -> Floats:
        return medians_of(self.rows["value"], self.launches.counts)

    @cached_property
    def _edges(self) -> Integers:
        return np.append(0, self.launches.counts.cumsum())


def tracks_of(history: History, project_threshold: float | None) -> list[Track]:
    """The longest first. One commit makes no track."""
    timed, threshold = history.timed_rows, threshold_of(history.series, project_threshold)
    if not len(timed):
        return []
    name = history.series.benchmark, history.series.metric
    costs, tracks = costs_of(np.maximum(timed["value"], floor_of(*name)), history.series.better), []
    for own in split_by_kind(costs, timed["kind"]):
        rows = timed if len(own) == len(timed) else timed[own]
        positions, counts = np.unique(rows["position"], return_counts=True)
        if len(positions) > 1:
            launches = Launches.from_flat(costs[own], counts)
            changes = (exact_changes if is_exact(*name) else find_changes)(launches, threshold)
            tracks.append(Track(history, rows, positions, launches, threshold, changes))
    return sorted(tracks, key=len, reverse=True)
