"""A job's results as files: its profiles, its report and its reproducer."""

from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from pgaswatch.documents.profiles import Side
from pgaswatch.job_documents import JobResult
from pgaswatch_server.jobs.service import get_job
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.core.errors import NotFoundError
from pgaswatch_server.platform.web.bodies import gives
from pgaswatch_server.platform.web.dependencies import Database, RowId

router = APIRouter(tags=["jobs"])


@router.get("/jobs/{id}/profile", **gives("text/plain"))
def get_job_profile(session: Database, id: RowId, side: Side = "head") -> Response:
    """Folded stacks, which speedscope, inferno and FlameGraph open."""
    explanation = _result_of(session, id).explanation
    if not (explanation and explanation.profile):
        raise NotFoundError("id", f"job {id} has no profile")
    stacks = "".join(explanation.profile.folded(side))
    return _download(stacks, "text/plain", f"job-{id}-{side}.folded")


@router.get("/jobs/{id}/report", **gives("text/markdown"))
def get_job_report(session: Database, id: RowId) -> Response:
    """For the issue tracker of the runtime's maintainers."""
    if not (report := _result_of(session, id).report):
        raise NotFoundError("id", f"job {id} has no report")
    return _download(report, "text/markdown", f"job-{id}-report.md")


@router.get("/jobs/{id}/reproducer", openapi_extra=needs("upload"), **gives("application/gzip"))
def get_job_reproducer(session: Database, id: RowId) -> Response:
    """It holds the runner's build steps, so it needs a role even in a public project."""
    if not (archive := get_job(session, id).reproducer):
        raise NotFoundError("id", f"job {id} has no reproducer")
    return _download(archive, "application/gzip", f"job-{id}-reproducer.tar.gz")


def _result_of(session: Session, job_id: int) -> JobResult:
    if not (result := get_job(session, job_id).result):
        raise NotFoundError("id", f"job {job_id} has no result")
    return JobResult.model_validate(result)


def _download(content: str | bytes, media_type: str, name: str) -> Response:
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "X-Content-Type-Options": "nosniff",
    }
    return Response(content, media_type=media_type, headers=headers)
