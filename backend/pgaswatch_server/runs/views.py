from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from pgaswatch.documents import Name, Run, Status
from pgaswatch_server.access.dependencies import Asking
from pgaswatch_server.access.guard import needs
from pgaswatch_server.commits.revisions import resolve
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.runs import queries
from pgaswatch_server.runs.ingest import accept_run
from pgaswatch_server.runs.schemas import EnvironmentChange, Failure, RunReceipt, RunSummary
from pgaswatch_server.runs.side_process import SideProcess
from pgaswatch_server.web.bodies import RawBody, parse, takes
from pgaswatch_server.web.dependencies import WAKES_WORKER, Database
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["runs"])


@router.post(
    "/runs",
    status_code=201,
    dependencies=WAKES_WORKER,
    openapi_extra=needs("upload", narrows=True) | takes(Run),
    responses={200: {"model": RunReceipt, "description": "The same run was stored before."}},
)
async def upload_run(
    request: Request, session: Database, caller: Asking, response: Response, body: RawBody
) -> RunReceipt:
    side: SideProcess = request.app.state.side_process
    accepted = await side.try_to_accept(caller, body) or await run_in_threadpool(
        lambda: accept_run(session, caller, parse(Run, body))
    )
    response.status_code = 201 if accepted.is_new else 200
    return accepted.receipt


@router.get("/runs/{id}")
def get_run(session: Database, id: UUID) -> Run:
    return queries.load_run(session, id)


@router.get("/projects/{name}/failures")
def list_failures(
    session: Database,
    project: NamedProject,
    paging: Paging,
    status: Annotated[list[Status] | None, Query()] = None,
) -> Page[Failure]:
    """Results without a timing, newest run first. `unsupported` ones only when asked for."""
    return queries.list_failures(session, project, status or ["failed", "wrong", "timeout"], paging)


@router.get("/projects/{name}/runs")
def list_runs(
    session: Database, project: NamedProject, paging: Paging, commit: Name | None = None
) -> Page[RunSummary]:
    """The latest upload first."""
    only = resolve(session, project, "commit", commit) if commit else None
    return queries.list_runs(session, project, only, paging)


@router.get("/projects/{name}/environment-changes")
def list_environment_changes(
    session: Database,
    project: NamedProject,
    paging: Paging,
    machine: Name,
    config: Name = "default",
) -> Page[EnvironmentChange]:
    return paging.slice(
        queries.environment_changes(session, project, machine, config), lambda it: it
    )
