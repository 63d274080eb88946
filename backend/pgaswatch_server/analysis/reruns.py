"""Applies the results of re-runs, which take precedence over the history."""

from dataclasses import replace

from pgaswatch_server.alerts.schemas import AlertExplanation, Bisection, Confirmation
from pgaswatch_server.analysis.alert_candidates import AlertCandidate
from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.models.alerts import Alert
from pgaswatch_server.statistics.grouping import Span


def with_reruns(candidate: AlertCandidate, alert: Alert, timeline: Timeline) -> AlertCandidate:
    return _explained(_confirmed(candidate, alert, timeline), alert)


def _explained(candidate: AlertCandidate, alert: Alert) -> AlertCandidate:
    if alert.explanation is None:
        return candidate
    found = AlertExplanation.model_validate(alert.explanation)
    return replace(candidate, costlier_functions=found.functions, is_same_count=found.is_same_count)


def _confirmed(candidate: AlertCandidate, alert: Alert, timeline: Timeline) -> AlertCandidate:
    if alert.confirmation is None:
        return candidate
    confirmation = Confirmation.model_validate(alert.confirmation)
    tested = _span(confirmation.base, confirmation.head, timeline)
    if not tested & candidate.possible:
        # The alert has moved to other commits, so it needs a new confirmation.
        if confirmation.verdict != "pending":
            alert.confirmation = alert.bisection = alert.explanation = None
        return candidate

    candidate = replace(candidate, rerun=confirmation.verdict)
    if confirmation.verdict != "confirmed":
        return candidate
    if alert.bisection is not None:
        bisection = Bisection.model_validate(alert.bisection)
        tested = _span(bisection.good_commit, bisection.bad_commit, timeline) or tested
        candidate = replace(candidate, inside_merge=bisection.inside_merge)
    likeliest = (candidate.likeliest & tested) or tested
    possible = (candidate.possible & tested) or tested
    # Both builds ran in the same environment, so the machine cannot be the cause.
    return replace(
        candidate, cause="runtime", suspected=False, likeliest=likeliest, possible=possible
    )


def _span(good: str | None, bad: str | None, timeline: Timeline) -> Span:
    start, end = timeline.position_of_hash.get(good), timeline.position_of_hash.get(bad)
    return Span(0, 0) if start is None or end is None else Span(start, end)
