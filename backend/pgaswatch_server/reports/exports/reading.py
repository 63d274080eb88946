"""Reads a project's records out of the database."""

from typing import Any, TypeVar

from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch_server.alerts.notes.schemas import NoteRecord
from pgaswatch_server.alerts.triage.schemas import ProjectSettings
from pgaswatch_server.detection.claims.schemas import Claim
from pgaswatch_server.history.queries import find_branch, on_branch
from pgaswatch_server.platform.models.alerts import RERUN_FIELDS, Alert
from pgaswatch_server.platform.models.claims import UserClaim
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit, Release
from pgaswatch_server.platform.models.corrections import Correction
from pgaswatch_server.platform.models.jobs import UNFINISHED, Job
from pgaswatch_server.platform.models.notes import MachineNote
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.triage import AlertEvent
from pgaswatch_server.reports.exports.schemas import (
    AlertRecord,
    BranchRecord,
    EventRecord,
    JobRecord,
    Records,
    SeriesRecord,
)
from pgaswatch_server.results.corrections.schemas import CorrectionRecord

Record = TypeVar("Record", bound=BaseModel)


def read_records(session: Session, project: Project) -> Records:
    def own(table: Any) -> list[Any]:
        rows = select(table).filter_by(project_id=project.id).order_by(*table.__table__.primary_key)
        return list(session.scalars(rows))

    commits = own(Commit)
    hashes = {commit.id: commit.hash for commit in commits}
    jobs = {job.id: job for job in own(Job) if job.state not in UNFINISHED}
    events = select(AlertEvent).join(Alert).where(Alert.project_id == project.id)
    main = find_branch(session, project, project.main_branch)
    return Records(
        settings=_record(ProjectSettings, project),
        commits=[_record(documents.Commit, commit) for commit in commits],
        branches=[_branch(session, branch, main, hashes) for branch in own(Branch)],
        releases={release.name: hashes[release.commit_id] for release in own(Release)},
        series=[
            _record(SeriesRecord, series, digest=series.digest.hex()) for series in own(Series)
        ],
        claims=[Claim.model_validate(claim.definition) for claim in own(UserClaim)],
        alerts=[_alert(alert, hashes, jobs) for alert in own(Alert)],
        events=[
            _record(EventRecord, event) for event in session.scalars(events.order_by(AlertEvent.id))
        ],
        jobs=[_record(JobRecord, job) for job in jobs.values()],
        corrections=[_record(CorrectionRecord, correction) for correction in own(Correction)],
        notes=[_record(NoteRecord, note) for note in own(MachineNote)],
    )


def _record(model: type[Record], row: object, **others: object) -> Record:
    stored = {name: getattr(row, name) for name in model.model_fields if name not in others}
    return model.model_validate(stored | others)


def _branch(
    session: Session, branch: Branch, main: Branch | None, hashes: dict[int, str]
) -> BranchRecord:
    shared = branch.shared_length if main and branch.shared_with == main.id else 0
    members = select(BranchCommit.commit_id, BranchCommit.was_under_head)
    members = members.where(BranchCommit.branch_id == branch.id if shared else on_branch(branch))
    rows = session.execute(members.order_by(BranchCommit.position)).all()
    commits = {hashes[own]: was for own, was in rows if own in hashes}
    base = main.name if main and shared else None
    return _record(BranchRecord, branch, commits=commits, shared_with=base, shared_length=shared)


def _alert(alert: Alert, hashes: dict[int, str], jobs: dict[int, Job]) -> AlertRecord:
    """Leaves out unfinished re-runs. The importing server queues its own."""
    reruns = {name: getattr(alert, name) for name in RERUN_FIELDS}
    return _record(
        AlertRecord,
        alert,
        good_commit=alert.good.hash,
        bad_commit=alert.bad.hash,
        fixed_commit=hashes.get(alert.fixed_commit_id or 0),
        **{
            name: rerun if rerun and rerun["job_id"] in jobs else None
            for name, rerun in reruns.items()
        },
    )
