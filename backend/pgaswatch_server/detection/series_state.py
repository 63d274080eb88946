"""One series' timings, and the change points found in them so far."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import median

import numpy as np

from pgaswatch.statistics.history.change_points import MIN_SEGMENT_LENGTH, ChangePoint
from pgaswatch.statistics.history.grouping import Span
from pgaswatch.statistics.history.launches import Integers, Launches
from pgaswatch.statistics.history.steps import DetectedChanges, detect_changes
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.series.histories import History, Launch, Rows
from pgaswatch_server.results.series.sensitivity import threshold_of


@dataclass(eq=False)
class SeriesState:
    """Indices count the series' measured commits. `positions` maps them to the branch."""

    history: History
    rows: Rows
    positions: Integers
    launches: Launches
    smallest: float
    detected: DetectedChanges
    pooled: set[int] = field(default_factory=set)
    batch_steps: dict[int, ChangePoint] = field(default_factory=dict)

    @classmethod
    def of(cls, history: History, smallest: float | None = None) -> "SeriesState | None":
        """None if the history is too short to hold a step."""
        rows = history.timed_rows
        positions, counts = np.unique(rows["position"], return_counts=True)
        if len(positions) < (2 if rows["batch"].any() else 2 * MIN_SEGMENT_LENGTH):
            return None
        launches = Launches.from_flat(rows["estimate"], counts)
        smallest = threshold_of(history.series, smallest)
        return cls(history, rows, positions, launches, smallest, detect_changes(launches, smallest))

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def is_short(self) -> bool:
        """Only a batch can show a step in so few commits."""
        return len(self) < 2 * MIN_SEGMENT_LENGTH

    @property
    def series(self) -> Series:
        return self.history.series

    @property
    def worse(self) -> int:
        """The sign of a change for the worse."""
        return 1 if self.series.better == "lower" else -1

    def between(self, start: int, end: int) -> list[Launch]:
        edges = self._edges(start, end)
        return self.history.launches(self.rows[edges[0] : edges[-1]]) if edges else []

    def rows_in_shared_batches(self, index: int) -> tuple[Rows, Rows]:
        """The launches of the commits at `index - 1` and `index`, in batches that have both."""
        start, middle, end = self._edges(index - 1, index + 1)
        before, after = self.rows[start:middle], self.rows[middle:end]
        shared = set(before["batch"].tolist()) & set(after["batch"].tolist()) - {0}
        old, new = (side[[batch in shared for batch in side["batch"]]] for side in (before, after))
        return old, new

    def segment_median(self, start: int, end: int) -> float:
        """The median of the commits' medians, in the series' unit, as charts show it."""
        edges = self._edges(start, end)
        values = self.rows["value"][edges[0] : edges[-1]].tolist()
        if len(values) >= len(edges):
            values = [median(values[a - edges[0] : b - edges[0]]) for a, b in pairwise(edges)]
        centre: float = median(values)
        return centre

    def medians_around(self, step: ChangePoint) -> tuple[float, float]:
        """Before and after the step. In an unstable series, both are of the same mode."""
        sides = range(step.start, step.index), range(step.index, step.end)
        switches = self.detected.switches
        if switches[step.start + 1 : step.end].any():
            offsets = switches.cumsum()
            in_mode = np.abs(offsets - offsets[step.index]) < np.abs(switches).max() / 4
            before, after = (
                [self.segment_median(index, index + 1) for index in side if in_mode[index]]
                for side in sides
            )
            if before:
                return median(before), median(after)
        old, new = (self.segment_median(side.start, side.stop) for side in sides)
        return old, new

    def span(self, good: int, bad: int) -> Span:
        return Span(int(self.positions[good]), int(self.positions[bad]))

    def _edges(self, start: int, end: int) -> list[int]:
        """Where each commit's rows begin, and where the last one's end."""
        edges: list[int] = self._all_edges[max(start, 0) : end + 1].tolist()
        return edges

    @cached_property
    def _all_edges(self) -> Integers:
        return np.append(0, self.launches.counts.cumsum())
