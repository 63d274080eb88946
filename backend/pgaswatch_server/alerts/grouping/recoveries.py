"""A step back to the old level belongs to its regression, until it is sure enough to fix that."""

from collections import defaultdict
from collections.abc import Sequence

from pgaswatch.statistics.constants import SAME_LEVEL
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.grouping.certainty import surest
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.alerts import Change


class Recoveries:
    def __init__(self, changes: Sequence[Change]) -> None:
        """The changes are of one branch."""
        self._of_series: defaultdict[int, list[Change]] = defaultdict(list)
        for change in changes:
            if change.is_recovery:
                self._of_series[change.series_id].append(change)

    def folded_in(
        self, candidates: Sequence[AlertCandidate], timeline: Timeline
    ) -> list[AlertCandidate]:
        """Without the suspected improvements that only undo a regression."""
        undoing = {
            step
            for candidate in candidates
            if self.seen_at(candidate, timeline) is not None
            for change in candidate.changes
            if (step := self._step_back(change, timeline))
        }
        return [
            candidate
            for candidate in candidates
            if not (candidate.suspected and undoing.issuperset(surest(candidate.leading)))
        ]

    def seen_at(self, candidate: AlertCandidate, timeline: Timeline) -> int | None:
        """The position at which the last of its surest changes seems to be undone."""
        if (candidate.kind, candidate.shape) != ("regression", "step"):
            return None
        steps = [self._step_back(change, timeline) for change in surest(candidate.current)]
        positions = [timeline.position_of[step.bad_commit_id] for step in steps if step]
        return max(positions) if len(positions) == len(steps) else None

    def _step_back(self, change: Change, timeline: Timeline) -> Change | None:
        for later in self._of_series.get(change.series_id, []):
            span = timeline.span(change.bad_commit_id, later.bad_commit_id)
            if span.good < span.bad and abs(later.size - change.size) <= SAME_LEVEL * change.size:
                return later
        return None
