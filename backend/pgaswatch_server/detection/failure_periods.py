"""Periods in which a benchmark failed or a claim did not hold, as changes."""

from collections.abc import Iterator, Sequence

import numpy as np

from pgaswatch.statistics.history.change_points import MIN_SEGMENT_LENGTH
from pgaswatch.statistics.history.failure_periods import FailurePeriod, find_failure_periods
from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.claims.schemas import Claim
from pgaswatch_server.detection.claims.verdicts import judge_claim, pairs_of
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.results.series.histories import History, Launch, Rows

# The evidence of a change that involves no statistical uncertainty.
_CERTAIN = 1000.0
_FAILURES = {"failed": "fail", "timeout": "time out", "wrong": "give wrong answers"}


class WorkingLaunches:
    """The runs in which the launches of a group worked. Found once, since many series share one."""

    def __init__(self, unmuted: Sequence[History]) -> None:
        self._unmuted = unmuted
        self._rows: dict[tuple[str, int, int], Rows] = {}

    def of(self, history: History) -> Rows:
        """A series that records only failures worked wherever the rest of its launch did."""
        if len(own := history.working_rows):
            return own
        if (launch := history.launch_key) not in self._rows:
            alike = [other.working_rows for other in self._unmuted if other.launch_key == launch]
            rows = np.concatenate(alike)
            self._rows[launch] = rows[np.unique(rows["run"], return_index=True)[1]]
        return self._rows[launch]


def failure_changes(
    history: History, working: WorkingLaunches, context: ChangeContext
) -> Iterator[Change]:
    failed = history.failed_rows
    if not len(failed):
        return
    worked = working.of(history)
    worked = worked[~np.isin(worked["run"], failed["run"])]
    measured = np.union1d(failed["position"], worked["position"])
    positions: list[int] = measured.tolist()

    def launches_at(rows: Rows, index: int) -> list[Launch]:
        launches = history.launches(rows[rows["position"] == positions[index]])
        return sorted(launches, key=lambda launch: launch.started_at)

    # One successful launch shows that the commit works, even if others failed.
    works = np.isin(measured, worked["position"]).tolist()
    for period in find_failure_periods(works, shortest=1):
        first = launches_at(failed, period.first_bad)[0]
        sides = launches_at(worked, period.last_good), [first]
        change = _change(history, positions, period, sides, context)
        [details] = context.details(history.series.id, [first])
        cause = details["message"].strip().partition("\n")[0]
        change.kind, change.shape = "failure", "step"
        change.message = f"{_FAILURES[first.status]}: {cause}"
        yield change


def broken_claims(
    claims: Sequence[Claim], histories: Sequence[History], context: ChangeContext
) -> Iterator[Change]:
    for claim in claims:
        judged = judge_claim(claim, histories)
        positions = list(judged)
        holds = [
            {"holds": True, "fails": False}.get(judgement.verdict) for judgement in judged.values()
        ]
        for period in find_failure_periods(holds, MIN_SEGMENT_LENGTH):
            good, bad = positions[period.last_good], positions[period.first_bad]
            for subject, _ in pairs_of(claim, histories):
                if all(sides := (subject.timed_at(good), subject.timed_at(bad))):
                    change = _change(subject, positions, period, sides, context)
                    change.kind, change.shape, change.claim = "regression", "claim", claim.name
                    change.message = (
                        f"{claim.subject} went from {judged[good].speedup:.2f}× to "
                        f"{judged[bad].speedup:.2f}× the speed of {claim.reference}, "
                        f"and should reach {claim.at_least:.2f}×"
                    )
                    yield change


def _change(
    history: History,
    positions: list[int],
    period: FailurePeriod,
    sides: tuple[Sequence[Launch], Sequence[Launch]],
    context: ChangeContext,
) -> Change:
    span = Span(positions[period.last_good], positions[period.first_bad])
    returned = None if period.recovered is None else positions[period.recovered]
    change = context.change(history.series, span, span, returned, sides)
    change.evidence = _CERTAIN
    return change
