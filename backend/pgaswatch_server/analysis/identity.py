"""Decides which stored alert each finding continues, and replays people's merges and splits."""

from collections.abc import Sequence
from dataclasses import replace

from pgaswatch_server.alerts.models import Alert
from pgaswatch_server.analysis.findings import Finding, evidence_of
from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.statistics.grouping import group_steps
from pgaswatch_server.triage.models import AlertEvent

# How far new data may move a change's place before it counts as another alert.
_SLACK_IN_COMMITS = 2


def continuations(
    findings: Sequence[Finding],
    subjects: Sequence[str],
    stored: Sequence[Alert],
    timeline: Timeline,
) -> dict[int, int]:
    """From a finding's index to an alert's id. `subjects` are of the findings' bad commits."""
    pairs = []
    for alert in stored:
        forgotten = alert.withdrawn and not (alert.is_triaged or alert.merged_into)
        for index, finding in enumerate(findings):
            distance = _distance(alert, finding, subjects[index], timeline)
            if distance is not None:
                unlike = (
                    alert.suspected != finding.suspected,
                    distance,
                    alert.cause != finding.cause,
                )
                pairs.append((forgotten, unlike, alert.id, index))

    continued: dict[int, int] = {}
    taken = set()
    for *_, alert_id, index in sorted(pairs):
        if alert_id not in taken and index not in continued:
            continued[index] = alert_id
            taken.add(alert_id)
    return continued


def _distance(alert: Alert, finding: Finding, subject: str, timeline: Timeline) -> int | None:
    if alert.is_split_off or (alert.machine, alert.kind) != (finding.machine, finding.kind):
        return None
    span = timeline.span(alert.good_commit_id, alert.bad_commit_id)
    if not span:
        # A rebase gives the same commit another hash.
        return _SLACK_IN_COMMITS if subject and subject == alert.bad.subject else None
    if "drift" in (alert.shape, finding.shape):
        # Accepting a drift closes it. What creeps on from there is a new one.
        if alert.shape != finding.shape or alert.state == "expected":
            return None
        return 0 if span & finding.possible else None
    distance = span.distance_to(finding.likeliest)
    # A failure's place is exact, so one next to it is another.
    slack = 0 if finding.kind == "failure" else _SLACK_IN_COMMITS
    return distance if distance <= slack or span & finding.possible else None


def rearrange(by_alert: dict[int, Finding], event: AlertEvent, timeline: Timeline) -> None:
    other = event.details["alert"]
    if event.action == "merge" and other in by_alert:
        absorbed = by_alert.pop(other)
        if (host := by_alert.setdefault(event.alert_id, absorbed)) is not absorbed:
            host.changes += absorbed.changes
    elif event.action == "split" and event.alert_id in by_alert:
        whole, chosen = by_alert.pop(event.alert_id), set(event.details["series"])
        for alert_id, wanted in ((event.alert_id, False), (other, True)):
            part = [it for it in whole.changes if (it.series_id in chosen) == wanted]
            evidence = [found for it in part if (found := evidence_of(it, timeline))]
            for group in group_steps(evidence)[:1]:
                strongest = part[group.members[0]]
                by_alert[alert_id] = replace(
                    whole,
                    kind=strongest.kind,
                    shape=strongest.shape,
                    likeliest=group.likeliest,
                    possible=group.possible,
                    changes=part,
                )
