"""Makes the stored alerts say what the changes say now, keeping their ids and triage."""

import math
from collections import defaultdict
from itertools import chain

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.models import Alert, Change
from pgaswatch_server.analysis.builds import build_differences
from pgaswatch_server.analysis.failures import Failures
from pgaswatch_server.analysis.findings import Finding, findings_of
from pgaswatch_server.analysis.identity import continuations, rearrange
from pgaswatch_server.analysis.reruns import with_reruns
from pgaswatch_server.analysis.summary import summarise
from pgaswatch_server.analysis.watched import Watched, watched_by_machine
from pgaswatch_server.commits.models import Commit
from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.projects.models import Project
from pgaswatch_server.series.models import Series
from pgaswatch_server.triage.journal import follow_fix, rearrangements

_COPIED = (
    *("machine", "kind", "cause", "shape", "suspected"),
    *("phase", "level", "grows_with_scale", "broken_claims"),
)


def rebuild_alerts(session: Session, project: Project, timeline: Timeline) -> None:
    watched = watched_by_machine(session, project.id)
    stored = session.scalars(select(Alert).where(Alert.project_id == project.id)).all()
    by_machine = _changes_by_machine(session, project)
    failures = Failures(session, project.id, "alerts")
    failures.clear_earlier()
    findings = []
    for machine, changes in by_machine.items():
        with failures.isolating(machine):
            findings += findings_of(machine, changes, watched[machine].count, timeline, failures)
    # There, an alert may lack its finding only because of the failure.
    partly_grouped = {failure.machine for failure in failures.recorded}
    findings.sort(key=lambda finding: finding.likeliest)
    subjects = [_commit(session, timeline, it.likeliest.bad).subject for it in findings]
    continued = continuations(findings, subjects, stored, timeline)

    by_alert = {alert_id: findings[index] for index, alert_id in continued.items()}
    for event in rearrangements(session, project.id):
        with failures.isolating(None):
            rearrange(by_alert, event, timeline)
    new = [
        (Alert(project_id=project.id), it) for at, it in enumerate(findings) if at not in continued
    ]
    alert_of: dict[Change, int] = {}
    for alert, finding in [*((alert, by_alert.get(alert.id)) for alert in stored), *new]:
        if finding:
            with failures.isolating(finding.changes[0].series):
                _write(session, alert, finding, watched[finding.machine], timeline)
            alert_of |= dict.fromkeys(finding.changes, alert.id)
        elif alert.machine in partly_grouped:
            own = (change for change in by_machine[alert.machine] if change.alert_id == alert.id)
            alert_of = dict.fromkeys(own, alert.id) | alert_of
        else:
            alert.withdrawn = True
            follow_fix(session, alert, None)
    # Set once, so that only the changes that go to another alert are written.
    for change in chain.from_iterable(by_machine.values()):
        change.alert_id = alert_of.get(change)


def _changes_by_machine(session: Session, project: Project) -> dict[str, list[Change]]:
    """In an order that does not depend on the order of uploads."""
    changes = defaultdict(list)
    query = select(Change).join(Series).where(Series.project_id == project.id)
    for change in session.scalars(query.order_by(Series.digest, Change.id)):
        changes[change.series.machine].append(change)
    return changes


def _commit(session: Session, timeline: Timeline, position: int) -> Commit:
    return session.get_one(Commit, timeline.commit_ids[position])


def _fixing_commit(finding: Finding, timeline: Timeline) -> int | None:
    """Where the largest change, and three in four of them all, had been taken back."""
    if finding.kind == "improvement" or finding.suspected:
        return None
    never = len(timeline.commit_ids)

    def returned(change: Change) -> int:
        return timeline.position_of.get(change.returned_commit_id or -1, never)

    returns = sorted(map(returned, finding.leading))
    # A return can be too faint to see in a series that barely moved, but a failure is exact.
    enough = len(returns) if finding.kind == "failure" else math.ceil(0.75 * len(returns))
    position = max(returns[enough - 1], returned(finding.largest))
    return None if position == never else timeline.commit_ids[position]


def _write(
    session: Session, alert: Alert, finding: Finding, watched: Watched, timeline: Timeline
) -> None:
    """Works everything out first, so that an error leaves the alert as it was."""
    finding = with_reruns(finding, alert, timeline)
    fixing_commit = _fixing_commit(finding, timeline)
    for name, value in _fields(session, finding, watched, timeline).items():
        setattr(alert, name, value)
    session.add(alert)
    session.flush()
    follow_fix(session, alert, fixing_commit)


def _fields(
    session: Session, finding: Finding, watched: Watched, timeline: Timeline
) -> dict[str, object]:
    """All that an analysis writes to an alert."""
    good = _commit(session, timeline, finding.likeliest.good)
    bad = _commit(session, timeline, finding.likeliest.bad)
    moved = [change for change in finding.changes if change.shape != "claim"] or finding.changes
    builds = build_differences(session, finding.largest.series, good, bad)
    return {
        **{name: getattr(finding, name) for name in _COPIED},
        "good": good,
        "bad": bad,
        "summary": summarise(finding, good, bad, watched, builds.dependencies),
        "runtime_changes": builds.runtime,
        "dependency_changes": builds.dependencies,
        "series_count": len({change.series_id for change in moved}),
        "min_ranks": min(change.series.ranks for change in moved),
        "withdrawn": False,
    }
