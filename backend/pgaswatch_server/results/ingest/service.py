"""Stores an uploaded run: all of it and its request for analysis, or nothing."""

from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.history.service import record_measured_commit
from pgaswatch_server.platform.access.roles import Caller
from pgaswatch_server.platform.core.errors import ConflictError, OutdatedError
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_IMPORTED, Run
from pgaswatch_server.platform.projects.service import lock_project, project_in_body
from pgaswatch_server.platform.queue import request_analysis
from pgaswatch_server.results.ingest.bulk_copy import copying_results
from pgaswatch_server.results.ingest.conversion import convert_results, differing_results
from pgaswatch_server.results.ingest.series_cache import cached_series
from pgaswatch_server.results.ingest.uploads import Terms, Upload
from pgaswatch_server.results.runs.queries import load_run
from pgaswatch_server.results.runs.schemas import RunReceipt
from pgaswatch_server.results.series.joins import Joins

_INSERT_IF_NEW = insert(Run).on_conflict_do_nothing().returning(Run.id)


class Accepted(NamedTuple):
    receipt: RunReceipt
    is_new: bool


def accept_run(session: Session, caller: Caller, upload: Upload, terms: Terms) -> Accepted:
    header = upload.header
    project = project_in_body(session, header.project)
    caller.require("upload", project.id, header.machine)
    if terms.imported_runs is not None:
        _require_imported_runs(session, project, header.commit.hash, terms.imported_runs)
    if is_new := store_run(session, project, upload, terms.any_direction):
        session.commit()
    return Accepted(RunReceipt(id=header.id, results=len(upload.digests)), is_new)


def _require_imported_runs(session: Session, project: Project, commit: str, expected: int) -> None:
    """An import sends what the stored runs lack, which another import may have changed since."""
    lock_project(session, project)
    count = select(func.count()).join_from(Run, Commit, Commit.id == Run.commit_id)
    count = count.where(Commit.project_id == project.id, Commit.hash == commit, IS_IMPORTED)
    if (stored := session.scalar(count)) != expected:
        raise OutdatedError("imported_runs", f"the commit has {stored} imported runs")


def store_run(
    session: Session, project: Project, upload: Upload, any_direction: bool = False
) -> bool:
    """False when the same run was stored before."""
    branch = upload.header.branch or project.main_branch
    document = upload.header.model_copy(update={"branch": branch})

    lock_project(session, project)
    commit = record_measured_commit(session, project, branch, document.commit)
    joins = Joins(session, project.id)
    machine, config = joins.place(document.machine, document.config)
    row = {
        "uuid": document.id,
        "project_id": project.id,
        "commit_id": commit.id,
        "machine": machine,
        "config": config,
        "started_at": document.started_at,
        "batch": document.batch,
        "code": document.code,
        "is_launched": bool(upload.digests),
        "header": document.model_dump(mode="json"),
    }
    run_id = session.connection().scalar(_INSERT_IF_NEW, row)
    if run_id is None:
        stored = Upload.of(load_run(session, document.id))
        if (stored.header.model_dump(), stored.results) != (document.model_dump(), upload.results):
            raise ConflictError("id", f"run {document.id} is stored already, with other content")
        return False

    request_analysis(session, project.id, run_id)
    if not upload.digests:
        return True
    series = cached_series(session, project, upload, joins)
    series_ids = list(map(series.ids.__getitem__, upload.digests))
    with copying_results(session, run_id, series_ids, upload.results):
        differing = differing_results(upload, series)
    if differing:
        convert_results(session, run_id, upload, series_ids, differing, any_direction)
    return True
