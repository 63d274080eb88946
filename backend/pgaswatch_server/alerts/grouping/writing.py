"""Writes an alert from its parts. It is as bad as the worst, and is fixed when all are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import get_args

from sqlalchemy import func
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.grouping.active_series import ActiveSeries
from pgaswatch_server.alerts.grouping.builds import BuildDifferences, build_differences
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.grouping.certainty import surest, unrecovered
from pgaswatch_server.alerts.grouping.layers import layer_of
from pgaswatch_server.alerts.grouping.one_node import is_one_node_unaffected
from pgaswatch_server.alerts.grouping.priority import priority_of
from pgaswatch_server.alerts.grouping.same_counts import has_same_count
from pgaswatch_server.alerts.grouping.summary import joined, seemingly_undone, summarise
from pgaswatch_server.alerts.journal import follow_fix
from pgaswatch_server.alerts.schemas import Priority
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.alerts import INNOCENT_CAUSES, RERUN_FIELDS, Alert
from pgaswatch_server.platform.models.commits import Commit

_OF_THE_WORST = (
    *("machine", "kind", "cause", "shape", "suspected"),
    *("phase", "level", "grows_with_scale"),
)


@dataclass(frozen=True)
class _Part:
    candidate: AlertCandidate
    summary: str
    priority: Priority
    priority_reason: str
    builds: BuildDifferences
    fixed_at: int | None

    @property
    def mildness(self) -> tuple[float, ...]:
        candidate = self.candidate
        return (
            candidate.kind == "improvement",
            self.fixed_at is not None,
            candidate.suspected,
            candidate.cause in INNOCENT_CAUSES,
            candidate.kind != "failure",
            get_args(Priority).index(self.priority),
            -candidate.headline.size,
            candidate.possible.bad,
        )


def write_alert(
    session: Session,
    alert: Alert,
    candidates: Sequence[AlertCandidate],
    active: ActiveSeries,
    timeline: Timeline,
) -> None:
    """Computes every field first, so that an error leaves the alert unchanged."""
    parts = [_judged(session, candidate, active, timeline) for candidate in candidates]
    parts.sort(key=lambda part: part.mildness)
    headline = parts[0].candidate.headline
    fixes = [part.fixed_at for part in parts if part.candidate.kind != "improvement"]
    fixed_at = max(filter(None, fixes)) if fixes and None not in fixes else None
    fields = _fields(session, parts, timeline)
    if (alert.suspected and not parts[0].candidate.suspected) or alert.withdrawn:
        alert.raised_at = func.now()
    for name, value in fields.items():
        setattr(alert, name, value)
    for part in parts:
        for change in part.candidate.changes:
            change.is_headline = change is headline
    if alert.id is None:
        session.add(alert)
        session.flush()
    follow_fix(session, alert, commit_at(session, timeline, fixed_at) if fixed_at else None)


def commit_at(session: Session, timeline: Timeline, position: int) -> Commit:
    return session.get_one(Commit, timeline.commit_ids[position])


def _judged(
    session: Session, candidate: AlertCandidate, active: ActiveSeries, timeline: Timeline
) -> _Part:
    if not candidate.is_same_count and has_same_count(session, candidate):
        candidate = replace(candidate, is_same_count=True)
    good = commit_at(session, timeline, candidate.possible.good)
    bad = commit_at(session, timeline, candidate.possible.bad)
    builds = build_differences(session, candidate.headline.series, good, bad)
    is_off_node = is_one_node_unaffected(session, candidate, timeline)
    layer = layer_of(session, candidate, timeline, builds.dependencies)
    summary = summarise(candidate, good, bad, active, builds.dependencies, is_off_node, layer)
    fixed_at = _fixed_at(candidate, timeline)
    if fixed_at is None and candidate.seems_undone_at is not None:
        summary = seemingly_undone(summary, commit_at(session, timeline, candidate.seems_undone_at))
    return _Part(candidate, summary, *priority_of(candidate, active.count), builds, fixed_at)


def _fixed_at(candidate: AlertCandidate, timeline: Timeline) -> int | None:
    """The position at which the last of its surest changes was reverted, and its claims held."""
    if candidate.kind == "improvement" or candidate.suspected or unrecovered(candidate.leading):
        return None
    claims = [change for change in candidate.changes if change.claim]
    never = len(timeline.commit_ids)
    position = max(
        timeline.position_of.get(change.returned_commit_id or -1, never)
        for change in [*surest(candidate.leading), *claims]
    )
    return None if position == never else position


def _fields(session: Session, parts: Sequence[_Part], timeline: Timeline) -> dict[str, object]:
    """All that an analysis writes to an alert. The worst part comes first."""
    worst, candidates = parts[0], [part.candidate for part in parts]
    current = [part for part in parts if part.fixed_at is None or worst.fixed_at is not None]
    most_urgent = min(current, key=lambda part: get_args(Priority).index(part.priority))
    span = reduce(or_, (candidate.possible for candidate in candidates))
    changes = [change for candidate in candidates for change in candidate.changes]
    moved = [change for change in changes if change.shape != "claim"] or changes
    rerun = next((each for each in candidates if each.confirmation), worst.candidate)
    reruns = {name: getattr(rerun, name) for name in RERUN_FIELDS}
    return {
        **{name: getattr(worst.candidate, name) for name in _OF_THE_WORST},
        **{name: found and found.model_dump(mode="json") for name, found in reruns.items()},
        "good": commit_at(session, timeline, span.good),
        "bad": commit_at(session, timeline, span.bad),
        "summary": joined([(part.summary, part not in current) for part in parts]),
        "priority": most_urgent.priority,
        "priority_reason": most_urgent.priority_reason,
        "broken_claims": sorted({claim for each in candidates for claim in each.broken_claims}),
        "runtime_changes": worst.builds.runtime,
        "dependency_changes": worst.builds.dependencies,
        "series_count": len({change.series_id for change in moved}),
        "min_ranks": min(change.series.ranks for change in moved),
        "withdrawn": False,
    }
