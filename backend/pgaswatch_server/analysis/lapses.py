"""Changes that are no timing's: a benchmark stopped working, or a claim stopped holding."""

from collections.abc import Iterator, Sequence

from pgaswatch_server.alerts.models import Change
from pgaswatch_server.analysis.explaining import Explainer
from pgaswatch_server.claims.schemas import Claim
from pgaswatch_server.claims.verdicts import judge_claim, pairs_of
from pgaswatch_server.series.histories import History, Launch
from pgaswatch_server.statistics.cuts import SHORTEST_STRETCH
from pgaswatch_server.statistics.grouping import Span
from pgaswatch_server.statistics.lapses import Lapse, find_lapses

# Stands for evidence where no chance is involved.
_CERTAIN = 1000.0
_FAILURES = {"failed": "fail", "timeout": "time out", "wrong": "give wrong answers"}


def failure_changes(
    history: History, family: Sequence[History], explainer: Explainer
) -> Iterator[Change]:
    failed = history.by_position(history.failed_rows)
    if not failed:
        return
    worked = _where_it_worked(history, family, failed)
    positions = sorted(failed.keys() | worked.keys())
    # One launch that works shows that the commit can, whatever happened to the others.
    for lapse in find_lapses([position in worked for position in positions], shortest=1):
        first = min(failed[positions[lapse.first_bad]], key=lambda launch: launch.started_at)
        sides = worked[positions[lapse.last_good]], [first]
        change = _change(history, positions, lapse, sides, explainer)
        [details] = explainer.details(history.series.id, [first])
        cause = details["message"].strip().partition("\n")[0]
        change.kind, change.shape = "failure", "step"
        change.message = f"{_FAILURES[first.status]}: {cause}"
        yield change


def _where_it_worked(
    history: History, family: Sequence[History], failed: dict[int, list[Launch]]
) -> dict[int, list[Launch]]:
    """A series that only ever carries failures worked wherever the rest of its launch did."""

    def launch_of(other: History) -> tuple[str, int, int]:
        return other.series.variant, other.series.ranks, other.series.nodes

    witnesses = [history]
    if not len(history.working_rows):
        witnesses = [
            it for it in family if launch_of(it) == launch_of(history) and not it.series.muted
        ]
    failed_runs = {launch.run_id for launches in failed.values() for launch in launches}
    return {
        position: found
        for witness in witnesses
        for position, launches in witness.by_position(witness.working_rows).items()
        if (found := [it for it in launches if it.run_id not in failed_runs])
    }


def broken_claims(
    claims: Sequence[Claim], histories: Sequence[History], explainer: Explainer
) -> Iterator[Change]:
    for claim in claims:
        judged = judge_claim(claim, histories)
        positions = list(judged)
        holds = [{"holds": True, "fails": False}.get(it.verdict) for it in judged.values()]
        for lapse in find_lapses(holds, SHORTEST_STRETCH):
            good, bad = positions[lapse.last_good], positions[lapse.first_bad]
            for subject, _ in pairs_of(claim, histories):
                if all(sides := (subject.timed_at(good), subject.timed_at(bad))):
                    change = _change(subject, positions, lapse, sides, explainer)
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
    lapse: Lapse,
    sides: tuple[Sequence[Launch], Sequence[Launch]],
    explainer: Explainer,
) -> Change:
    span = Span(positions[lapse.last_good], positions[lapse.first_bad])
    returned = None if lapse.recovered is None else positions[lapse.recovered]
    change = explainer.change(history.series, span, span, returned, sides)
    change.evidence = _CERTAIN
    return change
