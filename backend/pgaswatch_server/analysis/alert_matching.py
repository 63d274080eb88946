"""Matches candidates to stored alerts, and replays manual merges and splits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgaswatch_server.analysis.alert_candidates import AlertCandidate, evidence_of
from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.models.alerts import Alert
from pgaswatch_server.models.triage import AlertEvent
from pgaswatch_server.statistics.grouping import group_steps

# How far new data may move a change point before it counts as another alert.
_SLACK_IN_COMMITS = 2


def match_alerts(
    candidates: Sequence[AlertCandidate],
    subjects: Sequence[str],
    stored: Sequence[Alert],
    timeline: Timeline,
) -> dict[int, int]:
    """Maps a candidate's index to an alert's id. `subjects` are those of the bad commits."""
    spans = [(candidate.likeliest, candidate.possible) for candidate in candidates]
    earliest = np.array([min(span.good for span in both) for both in spans]) - _SLACK_IN_COMMITS
    latest = np.array([max(span.bad for span in both) for both in spans]) + _SLACK_IN_COMMITS
    pairs = []
    for alert in stored:
        forgotten = alert.withdrawn and not (alert.is_triaged or alert.merged_into)
        span = timeline.span(alert.good_commit_id, alert.bad_commit_id)
        # An alert whose commits have left the branch may match any candidate, by its subject.
        is_near = (earliest <= span.bad) & (latest >= span.good) | (not span)
        for index in np.flatnonzero(is_near).tolist():
            candidate = candidates[index]
            distance = _distance(alert, candidate, subjects[index], timeline)
            if distance is not None:
                unlike = (
                    alert.suspected != candidate.suspected,
                    distance,
                    alert.cause != candidate.cause,
                    span != candidate.possible,
                )
                pairs.append((forgotten, unlike, alert.id, index))

    matched: dict[int, int] = {}
    taken = set()
    for *_, alert_id, index in sorted(pairs):
        if alert_id not in taken and index not in matched:
            matched[index] = alert_id
            taken.add(alert_id)
    return matched


def _distance(
    alert: Alert, candidate: AlertCandidate, subject: str, timeline: Timeline
) -> int | None:
    if alert.is_split_off or (alert.machine, alert.kind) != (candidate.machine, candidate.kind):
        return None
    span = timeline.span(alert.good_commit_id, alert.bad_commit_id)
    if not span:
        # A rebase gives the same commit another hash.
        return _SLACK_IN_COMMITS if subject and subject == alert.bad.subject else None
    if "drift" in (alert.shape, candidate.shape):
        # Accepting a drift on the main branch moves its baseline, so further drift is a new alert.
        if alert.shape != candidate.shape or (alert.state == "expected" and alert.branch is None):
            return None
        return 0 if span & candidate.possible else None
    distance = span.distance_to(candidate.likeliest)
    # A failure's commit is exact, so a failure at the next commit is another alert.
    slack = 0 if candidate.kind == "failure" else _SLACK_IN_COMMITS
    return distance if distance <= slack or span & candidate.possible else None


def rearrange(by_alert: dict[int, AlertCandidate], event: AlertEvent, timeline: Timeline) -> None:
    other = event.details["alert"]
    if event.action == "merge" and other in by_alert:
        absorbed = by_alert.pop(other)
        if (host := by_alert.setdefault(event.alert_id, absorbed)) is not absorbed:
            host.changes += absorbed.changes
    elif event.action == "split" and event.alert_id in by_alert:
        whole, chosen = by_alert.pop(event.alert_id), set(event.details["series"])
        for alert_id, wanted in ((event.alert_id, False), (other, True)):
            part = [change for change in whole.changes if (change.series_id in chosen) == wanted]
            evidence = [found for change in part if (found := evidence_of(change, timeline))]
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
