from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from pgaswatch.documents.runs import Run
from pgaswatch_server.platform.access.dependencies import CurrentCaller
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.web.bodies import RawBody, takes
from pgaswatch_server.platform.web.dependencies import NEEDS_ROOM, WAKES_WORKER, Database
from pgaswatch_server.results.ingest.ingest_process import IngestProcess
from pgaswatch_server.results.ingest.service import accept_batch, accept_run
from pgaswatch_server.results.ingest.uploads import RunBatch, Terms, read_batch, read_upload
from pgaswatch_server.results.runs.schemas import BatchReceipt, RunReceipt

router = APIRouter(tags=["runs"])


@router.post(
    "/runs",
    status_code=201,
    dependencies=NEEDS_ROOM + WAKES_WORKER,
    openapi_extra=needs("upload", checks_scope_itself=True) | takes(Run),
    responses={200: {"model": RunReceipt, "description": "The same run was stored before."}},
)
async def upload_run(
    request: Request,
    session: Database,
    caller: CurrentCaller,
    response: Response,
    body: RawBody,
    any_direction: bool = False,
    imported_runs: int | None = None,
) -> RunReceipt:
    """With `any_direction`, a `better` that contradicts its series is accepted, and ignored.

    With `imported_runs`, the answer is 412 unless the commit has that many imported runs.
    """
    terms = Terms(any_direction, imported_runs)
    process: IngestProcess = request.app.state.ingest_process
    accepted = await process.try_to_accept(caller, body, terms) or await run_in_threadpool(
        lambda: accept_run(session, caller, read_upload(body), terms)
    )
    response.status_code = 201 if accepted.is_new else 200
    return accepted.receipt


@router.post(
    "/runs/batch",
    dependencies=NEEDS_ROOM + WAKES_WORKER,
    openapi_extra=needs("upload", checks_scope_itself=True)
    | takes(RunBatch, is_an_answer_too=False),
)
def upload_runs(
    session: Database, caller: CurrentCaller, body: RawBody, any_direction: bool = False
) -> BatchReceipt:
    """Stores all the runs or none. For small runs it is far quicker than a request for each."""
    return accept_batch(session, caller, read_batch(body), any_direction)
