"""One series' timings, and the moves found in them so far."""

from dataclasses import dataclass, field
from statistics import median

from pgaswatch_server.series.histories import History, Launch
from pgaswatch_server.series.models import Series
from pgaswatch_server.statistics.grouping import Span
from pgaswatch_server.statistics.launches import Launches
from pgaswatch_server.statistics.steps import SMALLEST_CHANGE, Moves, find_moves


@dataclass(eq=False)
class Track:
    """Indices count the series' own timed commits; `positions` gives their places in the branch."""

    series: Series
    positions: list[int]
    commits: list[list[Launch]]
    launches: Launches
    smallest: float
    moves: Moves
    pooled: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, history: History, smallest: float | None = None) -> "Track":
        commits = list(history.timed.values())
        launches = Launches.of([[launch.estimate for launch in commit] for commit in commits])
        smallest = history.series.smallest_change or smallest or SMALLEST_CHANGE
        moves = find_moves(launches, smallest)
        return cls(history.series, list(history.timed), commits, launches, smallest, moves)

    @property
    def worse(self) -> int:
        """The sign of a change for the worse."""
        return 1 if self.series.better == "lower" else -1

    def between(self, start: int, end: int) -> list[Launch]:
        return [launch for commit in self.commits[max(start, 0) : end] for launch in commit]

    def level(self, start: int, end: int) -> float:
        """As the history shows it, which is by medians."""
        commits = self.commits[start:end]
        return median(median(launch.value for launch in commit) for commit in commits)

    def span(self, good: int, bad: int) -> Span:
        return Span(self.positions[good], self.positions[bad])
