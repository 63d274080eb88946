"""Periods in which a benchmark failed or a claim did not hold, as changes."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from pgaswatch.job_documents import Intermittency
from pgaswatch.statistics.constants import HINDSIGHT, MOST_LOG_RATIO, PRIOR_LOG_ODDS, SHORTEST_LEVEL
from pgaswatch.statistics.history.failure_periods import find_failure_periods
from pgaswatch.statistics.history.grouping import Span
from pgaswatch.system.text.causes import cause_in
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.claims.schemas import Claim
from pgaswatch_server.detection.claims.verdicts import judge_claim, pairs_of
from pgaswatch_server.detection.hosts import note_hosts_of_hits
from pgaswatch_server.detection.schemas import Rate
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.results.series.histories import History, Launch, Rows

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
    failures, passes = (
        np.bincount(measured.searchsorted(rows["position"]), minlength=len(measured))
        for rows in (failed, worked)
    )
    positions: list[int] = measured.tolist()

    def launches_at(rows: Rows, index: int) -> list[Launch]:
        launches = history.launches(rows[rows["position"] == positions[index]])
        return sorted(launches, key=lambda launch: launch.started_at)

    for period in find_failure_periods(failures, failures + passes):
        bad = period.first_bad
        first, last_good = launches_at(failed, bad)[0], np.flatnonzero(passes[:bad])[-1]
        change = context.change(
            history.series,
            Span(positions[bad - 1], positions[bad]),
            Span(positions[period.surely_good], positions[bad]),
            None if period.recovered is None else positions[period.recovered],
            (launches_at(worked, last_good), [first]),
        )
        [details] = context.details(history.series.id, [first])
        cause = cause_in(details["message"])
        change.kind, change.shape, change.evidence = "failure", "step", period.evidence
        change.message, change.fresh = f"{_FAILURES[first.status]}: {cause}", not period.recovered
        before = int(failures[:bad].sum()), int((failures + passes)[:bad].sum())
        after = period.failures, period.launches
        rate = Rate(of="launches", before=before, after=after)
        # What fails every launch needs no re-run to show it.
        rate.in_launches = Intermittency(rate=rate.share) if rate.share < 1 else None
        change.rate = rate.model_dump()
        if rate.in_launches:
            during = measured[bad : period.recovered][:HINDSIGHT]
            rows = np.concatenate(
                [own[np.isin(own["position"], during)] for own in (failed, worked)]
            )
            launches = history.launches(rows)
            note_hosts_of_hits(
                change, launches, [each.status != "ok" for each in launches], context
            )
        yield change


def broken_claims(
    claims: Sequence[Claim], histories: Sequence[History], context: ChangeContext
) -> Iterator[Change]:
    for claim in claims:
        judged = judge_claim(claim, histories)
        verdicts = {at: each.verdict for at, each in judged.items() if each.verdict != "undecided"}
        runs = [list(run) for _, run in groupby(verdicts, verdicts.get)]
        for held, broken, again in zip(runs, runs[1:], [*runs[2:], None], strict=False):
            good, bad = held[-1], broken[0]
            if judged[bad].verdict == "holds" or len(broken) < SHORTEST_LEVEL:
                continue
            for subject, _ in pairs_of(claim, histories):
                if all(sides := (subject.timed_at(good), subject.timed_at(bad))):
                    span, returned = Span(good, bad), again[0] if again else None
                    change = context.change(subject.series, span, span, returned, sides)
                    change.kind, change.shape, change.claim = "regression", "claim", claim.name
                    change.evidence = len(broken) * MOST_LOG_RATIO + PRIOR_LOG_ODDS
                    change.message = (
                        f"{claim.subject} went from {judged[good].speedup:.2f}× to "
                        f"{judged[bad].speedup:.2f}× the speed of {claim.reference}, "
                        f"and should reach {claim.at_least:.2f}×"
                    )
                    yield change
