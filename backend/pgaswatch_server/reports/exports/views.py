from fastapi import APIRouter, Response
from pydantic_core import to_json

from pgaswatch.documents.result_tables import MEDIA_TYPE
from pgaswatch.documents.runs import CommitHash, Name, Run, StoredResult
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.core.json_bodies import parse
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.bodies import LargeRawBody, gives, takes
from pgaswatch_server.platform.web.dependencies import NEEDS_ROOM, WAKES_WORKER, Database
from pgaswatch_server.platform.web.paging import Cursor, Page, Paging
from pgaswatch_server.platform.web.series_filter import Filter
from pgaswatch_server.reports.exports import import_listings, reading, results
from pgaswatch_server.reports.exports.import_listings import ImportedRun, SeriesUnit
from pgaswatch_server.reports.exports.restoring import prepare_for_runs, restore_records
from pgaswatch_server.reports.exports.result_tables import result_table
from pgaswatch_server.reports.exports.schemas import Records
from pgaswatch_server.results.runs import queries as run_queries

router = APIRouter(tags=["exports"])


@router.get("/projects/{name}/results", response_model=Page[StoredResult])
def list_results(
    session: Database,
    project: NamedProject,
    series: Filter,
    paging: Paging,
    branch: Name | None = None,
    commit: Name | None = None,
    as_sent: bool = False,
) -> Response:
    """Results with all their samples, in upload order.

    `as_sent=true` ignores corrections and conversions, and so includes retracted runs.
    """
    selection = results.Selection.by(session, project, series, branch, commit, as_sent)
    page = results.list_results(session, selection, paging)
    return Response(to_json(dict(page)), media_type="application/json")


@router.get("/projects/{name}/result-table", **gives(MEDIA_TYPE))
def get_result_table(
    session: Database,
    project: NamedProject,
    series: Filter,
    branch: Name | None = None,
    commit: Name | None = None,
    cursor: Cursor = None,
) -> Response:
    """A page of the same results as NumPy arrays, for `pgaswatch export` and `Project`."""
    selection = results.Selection.by(session, project, series, branch, commit)
    # A correction between two of its queries must not part a result from its series.
    session.commit()
    session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
    return Response(result_table(session, selection, cursor).to_bytes(), media_type=MEDIA_TYPE)


@router.get("/projects/{name}/run-documents")
def list_run_documents(session: Database, project: NamedProject, paging: Paging) -> Page[Run]:
    """Whole runs as they were sent, in upload order. A page of large runs ends before `limit`."""
    return run_queries.list_run_documents(session, project, paging)


@router.get("/projects/{name}/imported-runs")
def list_imported_runs(
    session: Database, project: NamedProject, paging: Paging, commit: CommitHash | None = None
) -> Page[ImportedRun]:
    """The runs that `pgaswatch import` stored, retracted ones too, in upload order."""
    return import_listings.list_imported_runs(session, project, commit, paging)


@router.get("/projects/{name}/series-units")
def list_series_units(
    session: Database,
    project: NamedProject,
    paging: Paging,
    machine: Name,
    config: Name = "default",
) -> Page[SeriesUnit]:
    """The unit and direction that new results of a machine and config must agree with."""
    return import_listings.list_series_units(session, project, machine, config, paging)


@router.get("/projects/{name}/records")
def get_records(session: Database, project: NamedProject) -> Records:
    """The project's data other than its runs. Tokens, members and destinations are left out."""
    return reading.read_records(session, project)


@router.put(
    "/projects/{name}/records",
    dependencies=NEEDS_ROOM + WAKES_WORKER,
    openapi_extra=needs("admin") | takes(Records),
)
def put_records(
    session: Database, project: NamedProject, body: LargeRawBody, before_runs: bool = False
) -> dict[str, int]:
    """Restores records that another server exported. Upload the project's runs first.

    With `before_runs`, it checks them all, and restores only commits, branches and releases.
    """
    records = parse(Records, body)
    (prepare_for_runs if before_runs else restore_records)(session, project, records)
    session.commit()
    return {"alerts": len(records.alerts), "jobs": len(records.jobs)}
