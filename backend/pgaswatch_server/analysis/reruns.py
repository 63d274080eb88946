"""Lets what re-runs measured overrule what the history alone suggests."""

from dataclasses import replace

from pgaswatch_server.alerts.models import Alert
from pgaswatch_server.alerts.schemas import Bisection, Confirmation
from pgaswatch_server.analysis.findings import Finding
from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.statistics.grouping import Span


def with_reruns(finding: Finding, alert: Alert, timeline: Timeline) -> Finding:
    if alert.confirmation is None:
        return finding
    confirmation = Confirmation.model_validate(alert.confirmation)
    tested = _span(confirmation.base, confirmation.head, timeline)
    if not tested & finding.possible:
        # The alert has moved to other commits, and so is due another confirmation.
        if confirmation.verdict != "pending":
            alert.confirmation = alert.bisection = None
        return finding

    finding = replace(finding, rerun=confirmation.verdict)
    if confirmation.verdict != "confirmed":
        return finding
    if alert.bisection is not None:
        bisection = Bisection.model_validate(alert.bisection)
        tested = _span(bisection.good_commit, bisection.bad_commit, timeline) or tested
    likeliest = (finding.likeliest & tested) or tested
    possible = (finding.possible & tested) or tested
    return replace(finding, suspected=False, likeliest=likeliest, possible=possible)


def _span(good: str | None, bad: str | None, timeline: Timeline) -> Span:
    start, end = timeline.position_of_hash.get(good), timeline.position_of_hash.get(bad)
    return Span(0, 0) if start is None or end is None else Span(start, end)
