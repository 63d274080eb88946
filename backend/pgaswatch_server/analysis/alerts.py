"""Updates the stored alerts from the current changes, keeping their ids and triage."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import cast

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.journal import follow_fix, rearrangements
from pgaswatch_server.alerts.schemas import Cause
from pgaswatch_server.analysis.active_series import ActiveSeries, active_series_by_machine
from pgaswatch_server.analysis.alert_candidates import AlertCandidate, candidates_of
from pgaswatch_server.analysis.alert_matching import match_alerts, rearrange
from pgaswatch_server.analysis.branches import without_inherited
from pgaswatch_server.analysis.builds import build_differences
from pgaswatch_server.analysis.certainty import surest, unrecovered
from pgaswatch_server.analysis.failures import Failures
from pgaswatch_server.analysis.one_node import is_one_node_unaffected
from pgaswatch_server.analysis.priority import priority_of
from pgaswatch_server.analysis.reruns import with_reruns
from pgaswatch_server.analysis.same_counts import has_same_count
from pgaswatch_server.analysis.summary import summarise
from pgaswatch_server.analysis.upgrades import without_messages_about_old_changes
from pgaswatch_server.commits.timeline import Timeline, release_timelines
from pgaswatch_server.core.database import any_of
from pgaswatch_server.models.alerts import Alert, Change
from pgaswatch_server.models.commits import Commit
from pgaswatch_server.models.projects import Project
from pgaswatch_server.models.series import Series

_COPIED = (
    *("machine", "kind", "cause", "shape", "suspected"),
    *("phase", "level", "grows_with_scale", "broken_claims"),
)


def rebuild_alerts(session: Session, project: Project, main: Timeline) -> None:
    with without_messages_about_old_changes(session, project):
        active = active_series_by_machine(session, project.id)
        failures = Failures(session, project.id, "alerts")
        failures.clear_earlier()
        changes = _changes_by_branch(session, project)
        alerts = defaultdict(list)
        for alert in session.scalars(select(Alert).where(Alert.project_id == project.id)):
            alerts[alert.branch].append(alert)

        _rebuild(session, project, main, changes[None], alerts.pop(None, []), active, failures)
        for branch in release_timelines(session, project, main):
            own = without_inherited(changes[branch.branch], branch, changes[None], main)
            for change in set(changes[branch.branch]) - set(own):
                change.alert_id = None
            _rebuild(session, project, branch, own, alerts.pop(branch.branch, []), active, failures)
        # These are of branches that the project no longer names, or that main now contains.
        for alert in chain.from_iterable(alerts.values()):
            _withdraw(session, alert)


def _rebuild(
    session: Session,
    project: Project,
    timeline: Timeline,
    changes_of_branch: Sequence[Change],
    stored: Sequence[Alert],
    active: Mapping[str, ActiveSeries],
    failures: Failures,
) -> None:
    by_machine = defaultdict(list)
    for change in changes_of_branch:
        by_machine[change.series.machine].append(change)
    candidates = []
    for machine, changes in by_machine.items():
        with failures.isolating(machine):
            candidates += candidates_of(machine, changes, active[machine].count, timeline, failures)
    # On these machines, an alert may lack its candidate only because of the failure.
    partly_grouped = {failure.machine for failure in failures.recorded}
    candidates.sort(key=lambda candidate: candidate.likeliest)
    # While this holds them, the session finds them without a query each.
    commits = _commits_at_the_ends(session, timeline, candidates)
    subjects = [commits[candidate.possible.bad].subject for candidate in candidates]
    matched = match_alerts(candidates, subjects, stored, timeline)

    by_alert = {alert_id: candidates[index] for index, alert_id in matched.items()}
    for event in rearrangements(session, project.id):
        with failures.isolating(None):
            rearrange(by_alert, event, timeline)
    new = [
        (Alert(project_id=project.id, branch=timeline.branch), candidate)
        for at, candidate in enumerate(candidates)
        if at not in matched
    ]
    alert_of: dict[Change, int] = {}
    for alert, candidate in [*((alert, by_alert.get(alert.id)) for alert in stored), *new]:
        if candidate:
            with failures.isolating(candidate.changes[0].series):
                _write(session, alert, candidate, active[candidate.machine], timeline)
            alert_of |= dict.fromkeys(candidate.changes, alert.id)
        elif alert.machine in partly_grouped:
            own = (change for change in by_machine[alert.machine] if change.alert_id == alert.id)
            alert_of = dict.fromkeys(own, alert.id) | alert_of
        else:
            _withdraw(session, alert)
    # Assigned once, so that only the changes that move to another alert are written.
    for change in changes_of_branch:
        change.alert_id = alert_of.get(change)


def absorb(session: Session, host: Alert, absorbed: Alert, timeline: Timeline) -> bool:
    """Gives a merge's result from the two alerts' own changes. False if it needs a regrouping."""
    of_both = select(Change).join(Series).where(Change.alert_id.in_([host.id, absorbed.id]))
    order = Change.alert_id != host.id, Change.evidence.desc(), Series.digest
    changes = list(session.scalars(of_both.order_by(*order)))
    span = timeline.span(host.good_commit_id, host.bad_commit_id)
    if not span or {change.alert_id for change in changes} != {host.id, absorbed.id}:
        return False
    category = host.machine, host.kind, cast(Cause, host.cause), host.shape
    candidate = AlertCandidate(*category, span, span, changes, host.suspected)
    active = active_series_by_machine(session, host.project_id)
    _write(session, host, candidate, active[host.machine], timeline)
    for change in changes:
        change.alert_id = host.id
    _withdraw(session, absorbed)
    return True


def _withdraw(session: Session, alert: Alert) -> None:
    alert.withdrawn = True
    follow_fix(session, alert, None)


def _changes_by_branch(session: Session, project: Project) -> dict[str | None, list[Change]]:
    """In an order that does not depend on the order of uploads."""
    changes = defaultdict(list)
    query = select(Change).join(Series).where(Series.project_id == project.id)
    for change in session.scalars(query.order_by(Series.digest, Change.id)):
        changes[change.branch].append(change)
    return changes


def _commits_at_the_ends(
    session: Session, timeline: Timeline, candidates: Sequence[AlertCandidate]
) -> dict[int, Commit]:
    """By position."""
    spans = [candidate.possible for candidate in candidates]
    ids = {timeline.commit_ids[end] for span in spans for end in (span.good, span.bad)}
    commits = session.scalars(select(Commit).where(Commit.id == any_of(ids)))
    return {timeline.position_of[commit.id]: commit for commit in commits}


def _commit(session: Session, timeline: Timeline, position: int) -> Commit:
    return session.get_one(Commit, timeline.commit_ids[position])


def _fixing_commit(candidate: AlertCandidate, timeline: Timeline) -> int | None:
    """The commit at which the last of its surest changes was reverted."""
    if candidate.kind == "improvement" or candidate.suspected or unrecovered(candidate.leading):
        return None
    never = len(timeline.commit_ids)
    position = max(
        timeline.position_of.get(change.returned_commit_id or -1, never)
        for change in surest(candidate.leading)
    )
    return None if position == never else timeline.commit_ids[position]


def _write(
    session: Session,
    alert: Alert,
    candidate: AlertCandidate,
    active: ActiveSeries,
    timeline: Timeline,
) -> None:
    """Computes every field first, so that an error leaves the alert unchanged."""
    candidate = with_reruns(candidate, alert, timeline)
    if not candidate.is_same_count and has_same_count(session, candidate):
        candidate = replace(candidate, is_same_count=True)
    fixing_commit = _fixing_commit(candidate, timeline)
    for name, value in _fields(session, candidate, active, timeline).items():
        setattr(alert, name, value)
    headline = candidate.headline
    for change in candidate.changes:
        change.is_headline = change is headline
    if alert.id is None:
        session.add(alert)
        session.flush()
    follow_fix(session, alert, fixing_commit)


def _fields(
    session: Session, candidate: AlertCandidate, active: ActiveSeries, timeline: Timeline
) -> dict[str, object]:
    """All that an analysis writes to an alert."""
    good = _commit(session, timeline, candidate.possible.good)
    bad = _commit(session, timeline, candidate.possible.bad)
    moved = [change for change in candidate.changes if change.shape != "claim"] or candidate.changes
    builds = build_differences(session, candidate.headline.series, good, bad)
    is_off_node = is_one_node_unaffected(session, candidate, timeline)
    priority, reason = priority_of(candidate, active.count, timeline)
    return {
        **{name: getattr(candidate, name) for name in _COPIED},
        "good": good,
        "bad": bad,
        "summary": summarise(candidate, good, bad, active, builds.dependencies, is_off_node),
        "priority": priority,
        "priority_reason": reason,
        "runtime_changes": builds.runtime,
        "dependency_changes": builds.dependencies,
        "series_count": len({change.series_id for change in moved}),
        "min_ranks": min(change.series.ranks for change in moved),
        "withdrawn": False,
    }
