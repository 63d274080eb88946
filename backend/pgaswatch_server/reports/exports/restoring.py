"""Puts another server's records into a project that has been given the same runs."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import CommitGraph
from pgaswatch_server.alerts.notes.service import store_note
from pgaswatch_server.history import service as commits
from pgaswatch_server.history.queries import find_branch, on_branch
from pgaswatch_server.platform.core.errors import ConflictError, InvalidError
from pgaswatch_server.platform.models.alerts import RERUN_FIELDS, Alert, Change
from pgaswatch_server.platform.models.claims import UserClaim
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.jobs import Job
from pgaswatch_server.platform.models.notifications import Destination
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.triage import AlertEvent
from pgaswatch_server.platform.queue import request_analysis
from pgaswatch_server.reports.exports.schemas import AlertRecord, BranchRecord, JobRecord, Records
from pgaswatch_server.results.corrections.journal import lock_history
from pgaswatch_server.results.corrections.restoring import restore_corrections

Key = TypeVar("Key")
Value = TypeVar("Value")


def prepare_for_runs(session: Session, project: Project, records: Records) -> None:
    """So that records which do not fit are refused while the project is still unchanged."""
    lock_history(session, project.id)
    if _was_restored(session, project, records):
        return
    if records.alerts or records.jobs:
        _require_nothing_of_its_own(session, project)
    _restore_graph(session, project, records)


def restore_records(session: Session, project: Project, records: Records) -> None:
    lock_history(session, project.id)
    restore_corrections(session, project, records.corrections)
    for note in records.notes:
        store_note(session, project, note)
    if _was_restored(session, project, records):
        return
    for name, value in records.settings.model_dump(exclude={"private"}, exclude_none=True).items():
        setattr(project, name, value)
    commit_ids = _restore_graph(session, project, records)
    for claim in records.claims:
        session.merge(
            UserClaim(project_id=project.id, name=claim.name, definition=claim.model_dump())
        )
    series_ids = _restore_series(session, project, records)
    if records.alerts or records.jobs:
        _require_nothing_of_its_own(session, project)
        _clear_alerts(session, project)
        _restore_alerts(session, project, records, commit_ids, series_ids)
    request_analysis(session, project.id)


def _restore_graph(session: Session, project: Project, records: Records) -> dict[str, int]:
    """Returns the id of each of the project's commits."""
    commits.store_commits(session, project, records.commits)
    commits.relink_labels(session, project, records.commits)
    commits.store_releases(session, project, records.releases)
    known = select(Commit.hash, Commit.id).where(Commit.project_id == project.id)
    commit_ids = dict(session.execute(known).all())
    measured, by_name = set(records.measured), {each.name: each for each in records.branches}
    for branch in sorted(records.branches, key=lambda own: own.name != project.main_branch):
        base = _found(by_name, branch.shared_with or branch.name, "branches")
        listed = dict(islice(base.commits.items(), branch.shared_length)) | branch.commits
        members = {_found(commit_ids, commit, "branches"): was for commit, was in listed.items()}
        _restore_branch(session, project, branch, members, listed.keys() & measured)
    return commit_ids


def _restore_branch(
    session: Session,
    project: Project,
    record: BranchRecord,
    members: Mapping[int, bool],
    measured: set[str],
) -> None:
    is_side = record.name != project.main_branch
    if is_side and record.head and not find_branch(session, project, record.name):
        # It then shares the main branch's history, and needs no copy of it.
        graph = CommitGraph(branch=record.name, head=record.head, commits=[])
        commits.record_graph(session, project, graph)
    if (branch := find_branch(session, project, record.name)) and branch.head:
        placed = select(BranchCommit.commit_id, BranchCommit.was_under_head)
        placed = placed.where(on_branch(branch), BranchCommit.position.is_not(None))
        if members.items() <= dict(session.execute(placed).all()).items():
            return
    commits.restore_branch(session, project, record.name, record.head, members, measured)


def _found(known: Mapping[Key, Value], key: Key, field: str) -> Value:
    if key not in known:
        raise InvalidError(field, f"{key} is referenced, but is neither stored nor in the records")
    return known[key]


def _was_restored(session: Session, project: Project, records: Records) -> bool:
    """Recognises a repeated import by the creation times, which are exact to the microsecond."""
    stored = {
        moment
        for table in (Alert, Job)
        for moment in session.scalars(select(table.created_at).filter_by(project_id=project.id))
    }
    arriving = {alert.created_at for alert in records.alerts} | {
        job.created_at for job in records.jobs
    }
    return bool(arriving) and arriving <= stored


def _restore_series(session: Session, project: Project, records: Records) -> dict[int, int]:
    stored = session.scalars(select(Series).filter_by(project_id=project.id))
    by_digest = {series.digest.hex(): series for series in stored}
    ids = {}
    for record in records.series:
        series = _found(by_digest, record.digest, "series")
        ids[record.id] = series.id
        for name, value in record.model_dump(exclude={"id", "digest"}).items():
            setattr(series, name, value or getattr(series, name))
    return ids


def _require_nothing_of_its_own(session: Session, project: Project) -> None:
    events = select(AlertEvent).join(Alert).where(Alert.project_id == project.id)
    obstacles = {
        "triage": events.where(AlertEvent.actor.is_not(None)),
        "jobs": select(Job).filter_by(project_id=project.id),
        "destinations": select(Destination).filter_by(project_id=project.id),
    }
    for what, rows in obstacles.items():
        if session.scalar(select(rows.exists())):
            raise ConflictError("name", f"the project has {what} of its own; import into a new one")


def _clear_alerts(session: Session, project: Project) -> None:
    """Deletes the alerts that the imported runs raised, since the records replace them."""
    alerts = select(Alert.id).where(Alert.project_id == project.id)
    events = AlertEvent.alert_id.in_(alerts)
    session.execute(update(Change).where(Change.alert_id.in_(alerts)).values(alert_id=None))
    session.execute(delete(AlertEvent).where(events))
    session.execute(delete(Alert).where(Alert.project_id == project.id))


def _restore_alerts(
    session: Session,
    project: Project,
    records: Records,
    commit_ids: Mapping[str, int],
    series_ids: Mapping[int, int],
) -> None:
    alerts = {alert.id: _alert(project, alert, commit_ids) for alert in records.alerts}
    session.add_all(alerts.values())
    session.flush()
    alert_ids: dict[Any, int | None] = {
        None: None,
        **{old: alert.id for old, alert in alerts.items()},
    }
    jobs = {
        job.id: _job(project, job, _found(alert_ids, job.alert_id, "jobs")) for job in records.jobs
    }
    session.add_all(jobs.values())
    session.flush()
    for record in records.alerts:
        alert = alerts[record.id]
        alert.merged_into = _found(alert_ids, record.merged_into, "alerts")
        for name in RERUN_FIELDS:
            if rerun := getattr(record, name):
                job_id = _found(jobs, rerun.job_id, "alerts").id
                setattr(alert, name, rerun.model_dump(mode="json") | {"job_id": job_id})
    for event in records.events:
        fields = event.model_dump()
        fields["alert_id"] = _found(alert_ids, event.alert_id, "events")
        details = fields["details"]
        if "alert" in details:
            details["alert"] = _found(alert_ids, details["alert"], "events")
        if "series" in details:
            details["series"] = [
                _found(series_ids, series_id, "events") for series_id in details["series"]
            ]
        session.add(AlertEvent(**fields))


def _alert(project: Project, record: AlertRecord, commit_ids: Mapping[str, int]) -> Alert:
    fields = record.model_dump(exclude={"id", "merged_into", *RERUN_FIELDS})
    for name in ("good_commit", "bad_commit", "fixed_commit"):
        if commit := fields.pop(name):
            fields[f"{name}_id"] = _found(commit_ids, commit, "alerts")
    return Alert(project_id=project.id, **fields)


def _job(project: Project, record: JobRecord, alert_id: int | None) -> Job:
    return Job(
        **record.model_dump(exclude={"id", "alert_id", "request", "result"}),
        **record.request.model_dump(include={"machine", "config", "priority"}),
        project_id=project.id,
        alert_id=alert_id,
        request=record.request.model_dump(mode="json") | {"project": project.name},
        result=record.result.model_dump(mode="json") if record.result else None,
    )
