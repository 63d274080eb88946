"""Stores uploaded runs: all of them and their requests for analysis, or nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from sqlalchemy import ARRAY, Text, any_, func, literal, select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import RunHeader
from pgaswatch_server.history.measured import recording_measured
from pgaswatch_server.platform.access.roles import Caller
from pgaswatch_server.platform.core.bulk_insert import insert_rows
from pgaswatch_server.platform.core.errors import ConflictError, OutdatedError, RequestError
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_IMPORTED, Run
from pgaswatch_server.platform.projects.service import lock_project, project_in_body
from pgaswatch_server.platform.queue import request_analyses
from pgaswatch_server.results.ingest.bulk_copy import copying_results
from pgaswatch_server.results.ingest.conversion import convert_results, differing_results
from pgaswatch_server.results.ingest.limits import require_within_limits
from pgaswatch_server.results.ingest.series_cache import cached_series
from pgaswatch_server.results.ingest.uploads import Batch, Terms, Upload
from pgaswatch_server.results.runs.queries import load_run
from pgaswatch_server.results.runs.schemas import BatchReceipt, RunReceipt
from pgaswatch_server.results.series.joins import Joins


class Accepted(NamedTuple):
    receipt: RunReceipt
    is_new: bool


def accept_run(session: Session, caller: Caller, upload: Upload, terms: Terms) -> Accepted:
    header = upload.header
    project = project_in_body(session, header.project)
    caller.require("upload", project.id, header.machine)
    if terms.imported_runs is not None:
        _require_imported_runs(session, project, {header.commit.hash: terms.imported_runs})
    if is_new := store_runs(session, project, [upload], terms.any_direction) > 0:
        session.commit()
    return Accepted(RunReceipt(id=header.id, results=len(upload.digests)), is_new)


def accept_batch(
    session: Session, caller: Caller, batch: Batch, any_direction: bool
) -> BatchReceipt:
    by_project = defaultdict(list)
    for upload in batch.uploads:
        by_project[upload.header.project].append(upload)
    stored = 0
    # In one order, so that two batches cannot wait for each other's locks.
    for name, uploads in sorted(by_project.items()):
        with _naming(uploads[0]):
            project = project_in_body(session, name)
        for machine in {upload.header.machine for upload in uploads}:
            caller.require("upload", project.id, machine)
        _require_imported_runs(session, project, batch.imported_runs)
        stored += store_runs(session, project, uploads, any_direction)
    if stored:
        session.commit()
    return BatchReceipt(stored=stored, known=len(batch.uploads) - stored)


def _require_imported_runs(session: Session, project: Project, expected: Mapping[str, int]) -> None:
    """An import sends what the stored runs lack, which another import may have changed since."""
    lock_project(session, project)
    of_commit = select(func.count()).where(Run.commit_id == Commit.id, IS_IMPORTED)
    counts = select(Commit.hash, of_commit.scalar_subquery()).where(
        Commit.project_id == project.id, Commit.hash == any_(literal([*expected], ARRAY(Text)))
    )
    stored = dict(session.execute(counts).all())
    for commit, count in expected.items():
        if (found := stored.get(commit, 0)) != count:
            raise OutdatedError("imported_runs", f"the commit has {found} imported runs")


def store_runs(
    session: Session, project: Project, uploads: Sequence[Upload], any_direction: bool = False
) -> int:
    """Returns how many were not stored before."""
    lock_project(session, project)
    joins, headers = Joins(session, project.id), [_on_branch(each, project) for each in uploads]
    measured = [(header.branch or "", header.commit) for header in headers]
    with recording_measured(session, project, measured) as commit_ids:
        rows = [
            {
                "uuid": header.id,
                "project_id": project.id,
                "commit_id": commit_ids[header.commit.hash],
                "machine": (place := joins.place(header.machine, header.config))[0],
                "config": place[1],
                "started_at": header.started_at,
                "batch": header.batch,
                "code": header.code,
                "is_launched": bool(upload.digests),
                "header": header.model_dump(mode="json"),
            }
            for header, upload in zip(headers, uploads, strict=True)
        ]
        if_new = insert_rows(Run, rows).on_conflict_do_nothing().returning(Run.uuid, Run.id)
        ids = dict(session.connection().execute(if_new).all())
    # Of two with one id, the first is new and the second known.
    run_ids = [ids.pop(header.id, None) for header in headers]
    new = {run_id: upload for run_id, upload in zip(run_ids, uploads, strict=True) if run_id}
    # A restore brings what a server has accepted before.
    for upload in () if any_direction else new.values():
        require_within_limits(upload)
    request_analyses(session, project.id, new)
    if launched := {run_id: upload for run_id, upload in new.items() if upload.digests}:
        _store_results(session, project, launched, joins, any_direction)
    for run_id, header, upload in zip(run_ids, headers, uploads, strict=True):
        if run_id is None:
            with _naming(upload):
                _require_same(session, header, upload)
    return len(new)


def _on_branch(upload: Upload, project: Project) -> RunHeader:
    header = upload.header
    return header if header.branch else header.model_copy(update={"branch": project.main_branch})


def _store_results(
    session: Session,
    project: Project,
    runs: Mapping[int, Upload],
    joins: Joins,
    any_direction: bool,
) -> None:
    series = cached_series(session, project, [*runs.values()], joins)
    ids = {run: list(map(series.ids.__getitem__, upload.digests)) for run, upload in runs.items()}
    with copying_results(session, runs, list(chain.from_iterable(ids.values()))):
        differing = {run: differing_results(upload, series) for run, upload in runs.items()}
    for run, upload in runs.items():
        if differing[run]:
            with _naming(upload):
                convert_results(session, run, upload, ids[run], differing[run], any_direction)


def _require_same(session: Session, header: RunHeader, upload: Upload) -> None:
    stored = Upload.of(load_run(session, header.id))
    if (stored.header.model_dump(), stored.results) != (header.model_dump(), upload.results):
        raise ConflictError("id", f"run {header.id} is stored already, with other content")


@contextmanager
def _naming(upload: Upload) -> Iterator[None]:
    """Says which run of a batch is at fault."""
    try:
        yield
    except RequestError as error:
        raise type(error)(upload.place_in_body + error.field, error.cause) from None
