"""Matches candidates to stored alerts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pgaswatch.statistics.constants import SLACK
from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.schemas import Origin
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.commits import Commit


class _Own(NamedTuple):
    """What an alert is about, apart from what was merged into it or split off."""

    kind: str
    shape: str
    cause: str
    span: Span
    subject: str

    @classmethod
    def of(cls, alert: Alert, timeline: Timeline) -> "_Own":
        if alert.origin is None:
            span = timeline.span(alert.good_commit_id, alert.bad_commit_id)
            return cls(alert.kind, alert.shape, alert.cause, span, alert.bad.subject)
        origin = Origin.model_validate(alert.origin)
        span = timeline.span_of_hashes(origin.good_commit, origin.bad_commit)
        return cls(origin.kind, origin.shape, origin.cause, span, origin.bad_subject)


def origin_of(own: AlertCandidate | Alert, good: Commit, bad: Commit) -> dict[str, Any]:
    """An `Origin`."""
    ends = {"good_commit": good.hash, "bad_commit": bad.hash, "bad_subject": bad.subject}
    return ends | {name: getattr(own, name) for name in ("kind", "shape", "cause")}


def match_alerts(
    candidates: Sequence[AlertCandidate],
    subjects: Sequence[str],
    stored: Sequence[Alert],
    timeline: Timeline,
) -> dict[int, int]:
    """Maps a candidate's index to an alert's id. `subjects` are those of the bad commits."""
    spans = [(candidate.likeliest, candidate.possible) for candidate in candidates]
    earliest = np.array([min(span.good for span in both) for both in spans]) - SLACK
    latest = np.array([max(span.bad for span in both) for both in spans]) + SLACK
    pairs = []
    for alert in stored:
        forgotten = alert.withdrawn and not (alert.is_triaged or alert.merged_into or alert.origin)
        own = _Own.of(alert, timeline)
        span = own.span
        # An alert whose commits have left the branch may match any candidate, by its subject.
        is_near = (earliest <= span.bad) & (latest >= span.good) | (not span)
        for index in np.flatnonzero(is_near).tolist():
            candidate = candidates[index]
            distance = _distance(alert, own, candidate, subjects[index])
            if distance is not None:
                unlike = (
                    alert.suspected != candidate.suspected and not alert.origin,
                    distance,
                    own.cause != candidate.cause,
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


def _distance(alert: Alert, own: _Own, candidate: AlertCandidate, subject: str) -> int | None:
    if alert.is_split_off or (alert.machine, own.kind) != (candidate.machine, candidate.kind):
        return None
    if not own.span:
        # A rebase gives the same commit another hash.
        return SLACK if subject and subject == own.subject else None
    if "drift" in (own.shape, candidate.shape):
        # Accepting a drift on the main branch moves its baseline, so further drift is a new alert.
        if own.shape != candidate.shape or (alert.state == "expected" and alert.branch is None):
            return None
        return 0 if own.span & candidate.possible else None
    distance = own.span.distance_to(candidate.likeliest)
    # A failure's commit is exact, so a failure at the next commit is another alert.
    slack = 0 if candidate.kind == "failure" else SLACK
    return distance if distance <= slack or own.span & candidate.possible else None
