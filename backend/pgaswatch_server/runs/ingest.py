"""Stores an uploaded run: all of it and its request for analysis, or nothing."""

from collections.abc import Sequence
from contextlib import closing
from statistics import median

from psycopg.types.json import Json
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch_server.analysis.queue import request_analysis
from pgaswatch_server.commits.service import record_measured_commit
from pgaswatch_server.projects.service import lock_project, project_in_body
from pgaswatch_server.refusals import ConflictError
from pgaswatch_server.runs.models import Result, Run
from pgaswatch_server.runs.queries import load_run
from pgaswatch_server.series.models import Series
from pgaswatch_server.series.registry import series_ids_for
from pgaswatch_server.statistics.launches import best_half_mean

_HAVE_COLUMNS = {column.name for table in (Result, Series) for column in table.__table__.columns}
_DETAILS = [name for name in documents.Result.model_fields if name not in _HAVE_COLUMNS]


def store_run(session: Session, document: documents.Run) -> bool:
    """False when the same run was stored before."""
    project = project_in_body(session, document.project)
    branch = document.branch or project.main_branch
    document = document.model_copy(update={"branch": branch})

    lock_project(session, project)
    commit = record_measured_commit(session, project, branch, document.commit)
    run_id = session.scalar(
        insert(Run)
        .values(
            uuid=document.id,
            project_id=project.id,
            commit_id=commit.id,
            machine=document.machine,
            config=document.config,
            started_at=document.started_at,
            header=document.model_dump(mode="json", exclude={"results"}),
        )
        .on_conflict_do_nothing()
        .returning(Run.id)
    )
    if run_id is None:
        if load_run(session, document.id).model_dump() != document.model_dump():
            raise ConflictError("id", f"run {document.id} is stored already, with other content")
        return False

    _copy_results(session, run_id, series_ids_for(session, project, document), document.results)
    request_analysis(session, project.id, run_id)
    return True


def _copy_results(
    session: Session, run_id: int, series_ids: Sequence[int], results: Sequence[documents.Result]
) -> None:
    statement = (
        "COPY results (value, estimate, series_id, run_id, position, control, oversubscribed,"
        " status, samples, details) FROM STDIN (FORMAT BINARY)"
    )
    with (
        closing(session.connection().connection.cursor()) as cursor,
        cursor.copy(statement) as copy,
    ):
        copy.set_types(
            ["float8", "float8", "int4", "int4", "int4", "bool", "bool", "text", "float8[]", "json"]
        )
        for position, (series_id, result) in enumerate(zip(series_ids, results, strict=True)):
            fields = vars(result)
            details = {name: fields[name] for name in _DETAILS if fields[name] not in (None, {})}
            is_ok = result.status == "ok"
            copy.write_row(
                (
                    median(result.samples) if is_ok else None,
                    best_half_mean(result.samples, result.better) if is_ok else None,
                    series_id,
                    run_id,
                    position,
                    result.control,
                    result.oversubscribed,
                    result.status,
                    result.samples,
                    Json(details) if details else None,
                )
            )
