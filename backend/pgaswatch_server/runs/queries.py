from collections.abc import Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import BigInteger, Row, cast, select
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch_server.commits.models import Commit
from pgaswatch_server.projects.models import Project
from pgaswatch_server.refusals import NotFoundError
from pgaswatch_server.runs.models import Result, Run
from pgaswatch_server.runs.schemas import Failure
from pgaswatch_server.series.models import Series
from pgaswatch_server.web.paging import Page, PageRequest


def load_run(session: Session, run_id: UUID) -> documents.Run:
    run = session.scalar(select(Run).where(Run.uuid == run_id))
    if run is None:
        raise NotFoundError("id", f"there is no run {run_id}")
    fields = documents.Result.model_fields
    columns = [
        column
        for table in (Result, Series)
        for column in table.__table__.columns
        if column.name in fields
    ]
    rows = session.execute(
        select(Result.details, *columns)
        .join_from(Result, Series)
        .where(Result.run_id == run.id)
        .order_by(Result.position)
    ).mappings()
    results = [
        {column.name: row[column.name] for column in columns} | (row["details"] or {})
        for row in rows
    ]
    return documents.Run.model_validate({**run.header, "results": results})


def list_failures(
    session: Session, project: Project, statuses: Sequence[documents.Status], paging: PageRequest
) -> Page[Failure]:
    query = (
        select(Run.uuid.label("run_id"), Run.started_at)
        .add_columns(Commit.hash.label("commit"), Commit.subject, Run.machine, Run.config)
        .add_columns(Series.benchmark, Series.variant, Series.metric, Series.ranks)
        .add_columns(Result.status, Result.details["message"].as_string().label("message"))
        .join_from(Result, Run)
        .join(Series, Series.id == Result.series_id)
        .join(Commit, Commit.id == Run.commit_id)
        .where(Run.project_id == project.id, Result.status != "ok", Result.status.in_(statuses))
    )
    newest_run_first = Result.position - cast(Result.run_id, BigInteger) * 2**24
    return paging.fetch(session, query, newest_run_first, _failure)


def _failure(row: Row[Any]) -> Failure:
    return Failure.model_validate(row, from_attributes=True)
