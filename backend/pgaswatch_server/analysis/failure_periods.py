"""Periods in which a benchmark failed or a claim did not hold, as changes."""

from collections.abc import Iterator, Sequence

import numpy as np

from pgaswatch_server.analysis.change_context import ChangeContext
from pgaswatch_server.claims.schemas import Claim
from pgaswatch_server.claims.verdicts import judge_claim, pairs_of
from pgaswatch_server.models.alerts import Change
from pgaswatch_server.series.histories import History, Launch, Rows
from pgaswatch_server.statistics.change_points import MIN_SEGMENT_LENGTH
from pgaswatch_server.statistics.failure_periods import FailurePeriod, find_failure_periods
from pgaswatch_server.statistics.grouping import Span

# The evidence of a change that involves no statistical uncertainty.
_CERTAIN = 1000.0
_FAILURES = {"failed": "fail", "timeout": "time out", "wrong": "give wrong answers"}


def failure_changes(
    history: History, group: Sequence[History], context: ChangeContext
) -> Iterator[Change]:
    failed = history.by_position(history.failed_rows)
    if not failed:
        return
    worked = _where_it_worked(history, group, failed)
    positions = sorted(failed.keys() | worked.keys())
    # One successful launch shows that the commit works, even if others failed.
    for period in find_failure_periods([position in worked for position in positions], shortest=1):
        first = min(failed[positions[period.first_bad]], key=lambda launch: launch.started_at)
        good = positions[period.last_good]
        rows = worked[good]
        sides = history.launches(rows[rows["position"] == good]), [first]
        change = _change(history, positions, period, sides, context)
        [details] = context.details(history.series.id, [first])
        cause = details["message"].strip().partition("\n")[0]
        change.kind, change.shape = "failure", "step"
        change.message = f"{_FAILURES[first.status]}: {cause}"
        yield change


def _where_it_worked(
    history: History, group: Sequence[History], failed: dict[int, list[Launch]]
) -> dict[int, Rows]:
    """For each position, the successful launches of a series that worked there.

    A series that records only failures worked wherever the rest of its launch did.
    """

    def launch_of(other: History) -> tuple[str, int, int]:
        return other.series.variant, other.series.ranks, other.series.nodes

    sources = [history]
    if not len(history.working_rows):
        sources = [
            other
            for other in group
            if launch_of(other) == launch_of(history) and not other.series.muted
        ]
    failed_runs = [launch.run_id for launches in failed.values() for launch in launches]
    worked: dict[int, Rows] = {}
    for source in sources:
        rows = source.working_rows
        rows = rows[~np.isin(rows["run"], failed_runs)]
        worked |= dict.fromkeys(rows["position"].tolist(), rows)
    return worked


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
