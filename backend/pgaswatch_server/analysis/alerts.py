"""Makes the stored alerts say what the changes say now, keeping their ids and triage."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.models import Alert, Change
from pgaswatch_server.analysis.changes import IS_EVIDENCE
from pgaswatch_server.analysis.findings import Finding, findings_of
from pgaswatch_server.analysis.summary import summarise
from pgaswatch_server.analysis.timeline import Timeline
from pgaswatch_server.commits.models import Commit
from pgaswatch_server.projects.models import Project
from pgaswatch_server.runs.models import Result
from pgaswatch_server.series.models import Series

# How far new data may move a change's place before it counts as another alert.
_DRIFT_IN_COMMITS = 2


def rebuild_alerts(session: Session, project: Project, timeline: Timeline) -> None:
    watched: defaultdict[str, list[Series]] = defaultdict(list)
    has_timing = exists().where(Result.series_id == Series.id, IS_EVIDENCE)
    for series in session.scalars(
        select(Series).where(Series.project_id == project.id, has_timing)
    ):
        watched[series.machine].append(series)
    changes: defaultdict[str, list[Change]] = defaultdict(list)
    of_project = select(Change).join(Series).where(Series.project_id == project.id)
    for change in session.scalars(of_project.order_by(Series.digest)):
        change.alert_id = None
        changes[change.series.machine].append(change)

    findings = [
        finding
        for machine, found in changes.items()
        for finding in findings_of(machine, found, len(watched[machine]), timeline)
    ]
    findings.sort(key=lambda finding: finding.likeliest)
    stored = session.scalars(select(Alert).where(Alert.project_id == project.id)).all()
    continued = _continuations(findings, stored, timeline)
    for alert in set(stored) - set(continued.values()):
        alert.withdrawn = True
    for index, finding in enumerate(findings):
        alert = continued.get(index) or Alert(project_id=project.id)
        _write(session, alert, finding, watched[finding.machine], timeline)


def _continuations(
    findings: Sequence[Finding], stored: Sequence[Alert], timeline: Timeline
) -> dict[int, Alert]:
    """The stored alert that each finding continues, if any. The closest pairs go first."""
    pairs = []
    for alert in stored:
        span = timeline.span(alert.good_commit_id, alert.bad_commit_id)
        for index, finding in enumerate(findings):
            if not span or (alert.machine, alert.kind) != (finding.machine, finding.kind):
                continue
            distance = span.distance_to(finding.likeliest)
            if distance <= _DRIFT_IN_COMMITS or span & finding.possible:
                pairs.append((distance, alert.cause != finding.cause, alert.id, index))

    unmatched = {alert.id: alert for alert in stored}
    continued: dict[int, Alert] = {}
    for *_, alert_id, index in sorted(pairs):
        if alert_id in unmatched and index not in continued:
            continued[index] = unmatched.pop(alert_id)
    return continued


def _write(
    session: Session, alert: Alert, finding: Finding, watched: list[Series], timeline: Timeline
) -> None:
    good = session.get_one(Commit, timeline.commit_ids[finding.likeliest.good])
    bad = session.get_one(Commit, timeline.commit_ids[finding.likeliest.bad])
    alert.machine, alert.kind, alert.cause = finding.machine, finding.kind, finding.cause
    alert.good, alert.bad = good, bad
    alert.summary = summarise(finding, good, bad, watched)
    alert.series_count = len({change.series_id for change in finding.changes})
    alert.min_ranks = min(change.series.ranks for change in finding.changes)
    alert.phase = finding.phase
    alert.withdrawn = False
    session.add(alert)
    session.flush()
    for change in finding.changes:
        change.alert_id = alert.id
