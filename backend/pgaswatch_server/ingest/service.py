"""Stores an uploaded run: all of it and its request for analysis, or nothing."""

from typing import NamedTuple

from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch_server.access.roles import Caller
from pgaswatch_server.commits.service import record_measured_commit
from pgaswatch_server.core.errors import ConflictError
from pgaswatch_server.ingest.bulk_copy import copy_results
from pgaswatch_server.ingest.conversion import convert_results
from pgaswatch_server.ingest.series_registry import series_for
from pgaswatch_server.models.runs import Run
from pgaswatch_server.projects.service import lock_project, project_in_body
from pgaswatch_server.queue import request_analysis
from pgaswatch_server.runs.queries import load_run
from pgaswatch_server.runs.schemas import RunReceipt
from pgaswatch_server.series.joins import Joins


class Accepted(NamedTuple):
    receipt: RunReceipt
    is_new: bool


def accept_run(
    session: Session, caller: Caller, run: documents.Run, any_direction: bool = False
) -> Accepted:
    caller.require("upload", project_in_body(session, run.project).id, run.machine)
    if is_new := store_run(session, run, any_direction):
        session.commit()
    return Accepted(RunReceipt(id=run.id, results=len(run.results)), is_new)


def store_run(session: Session, document: documents.Run, any_direction: bool = False) -> bool:
    """False when the same run was stored before."""
    project = project_in_body(session, document.project)
    branch = document.branch or project.main_branch
    document = document.model_copy(update={"branch": branch})

    lock_project(session, project)
    commit = record_measured_commit(session, project, branch, document.commit)
    joins = Joins(session, project.id)
    machine, config = joins.place(document.machine, document.config)
    run_id = session.scalar(
        insert(Run)
        .values(
            uuid=document.id,
            project_id=project.id,
            commit_id=commit.id,
            machine=machine,
            config=config,
            started_at=document.started_at,
            batch=document.batch,
            header=document.model_dump(mode="json", exclude={"results"}),
        )
        .on_conflict_do_nothing()
        .returning(Run.id)
    )
    if run_id is None:
        if load_run(session, document.id).model_dump() != document.model_dump():
            raise ConflictError("id", f"run {document.id} is stored already, with other content")
        return False

    series = series_for(session, project, document, joins)
    copy_results(session, run_id, [known.id for known in series], document.results)
    convert_results(session, run_id, document.results, series, any_direction)
    request_analysis(session, project.id, run_id)
    return True
