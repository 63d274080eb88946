"""Reads a project's results and records out of the database."""

from typing import Any, TypeVar

from pydantic import BaseModel
from sqlalchemy import BigInteger, Row, cast, select
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch_server.alerts.notes.schemas import NoteRecord
from pgaswatch_server.alerts.triage.schemas import ProjectSettings
from pgaswatch_server.detection.claims.schemas import Claim
from pgaswatch_server.history.queries import in_history, on_branch
from pgaswatch_server.history.revisions import resolve
from pgaswatch_server.platform.models.alerts import RERUN_FIELDS, Alert
from pgaswatch_server.platform.models.claims import UserClaim
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit, Release
from pgaswatch_server.platform.models.corrections import Correction
from pgaswatch_server.platform.models.jobs import UNFINISHED, Job
from pgaswatch_server.platform.models.notes import MachineNote
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.triage import AlertEvent
from pgaswatch_server.platform.web.paging import Page, PageRequest
from pgaswatch_server.platform.web.series_filter import SeriesFilter
from pgaswatch_server.reports.exports.schemas import (
    AlertRecord,
    BranchRecord,
    EventRecord,
    JobRecord,
    Records,
    SeriesRecord,
)
from pgaswatch_server.results.corrections.schemas import CorrectionRecord
from pgaswatch_server.results.runs.originals import results_as_sent
from pgaswatch_server.results.runs.queries import POSITIONS_A_RUN, result_columns

Record = TypeVar("Record", bound=BaseModel)


def list_results(
    session: Session,
    project: Project,
    series: SeriesFilter,
    branch: str | None,
    commit: str | None,
    paging: PageRequest,
    as_sent: bool = False,
) -> Page[documents.StoredResult]:
    results = results_as_sent() if as_sent else Result.__table__
    conditions = series.conditions()
    if branch:
        conditions.append(select(BranchCommit).where(in_history(session, project, branch)).exists())
    if commit:
        conditions.append(Commit.id == resolve(session, project, "commit", commit).id)
    run_id = cast(results.c.run_id, BigInteger)
    first_run = min(max(int(paging.cursor or 0) // POSITIONS_A_RUN, 0), 2**31 - 1)
    query = (
        select(results.c.details, results.c.value, *result_columns(results), Run.uuid.label("run"))
        .add_columns(Series.machine, Series.config)
        .add_columns(Run.header["branch"].as_string().label("branch"))
        .add_columns(Commit.hash.label("commit"), Commit.committed_at.label("date"))
        .add_columns(Commit.name.label("commit_name"))
        .join_from(results, Series, Series.id == results.c.series_id)
        .join(Run, Run.id == results.c.run_id)
        .join(Commit, Commit.id == Run.commit_id)
        .where(Series.project_id == project.id, *conditions)
        # With this and the order below, an index finds a page without sorting all that follows.
        .where(results.c.run_id >= first_run)
        .order_by(results.c.run_id)
    )
    return paging.fetch(
        session, query, run_id * POSITIONS_A_RUN + results.c.position, _stored_result
    )


def _stored_result(row: Row[Any]) -> documents.StoredResult:
    return documents.StoredResult.model_validate(row._asdict() | (row.details or {}))


def read_records(session: Session, project: Project) -> Records:
    def own(table: Any) -> list[Any]:
        rows = select(table).filter_by(project_id=project.id).order_by(*table.__table__.primary_key)
        return list(session.scalars(rows))

    commits = own(Commit)
    hashes = {commit.id: commit.hash for commit in commits}
    jobs = {job.id: job for job in own(Job) if job.state not in UNFINISHED}
    events = select(AlertEvent).join(Alert).where(Alert.project_id == project.id)
    return Records(
        settings=_record(ProjectSettings, project),
        commits=[_record(documents.Commit, commit) for commit in commits],
        branches=[_branch(session, branch, hashes) for branch in own(Branch)],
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


def _branch(session: Session, branch: Branch, hashes: dict[int, str]) -> BranchRecord:
    members = select(BranchCommit.commit_id, BranchCommit.was_under_head).where(on_branch(branch))
    commits = {hashes[own]: was for own, was in session.execute(members).all() if own in hashes}
    return _record(BranchRecord, branch, commits=commits)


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
