"""Queues, shows and ends jobs."""

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from pgaswatch.job_documents import JobRequest, JobState
from pgaswatch_server.jobs.schemas import JobSummary, JobView
from pgaswatch_server.platform.core.errors import NotFoundError
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.jobs import UNFINISHED, Job
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.stale_ranges import Stale, mark_stale
from pgaswatch_server.platform.web.paging import Page, PageRequest

IS_BEING_RERUN = exists().where(Job.alert_id == Alert.id, Job.state.in_(UNFINISHED))
PULL_REQUEST = Job.request["pull_request"].as_integer()


def queue_job(
    session: Session,
    project_id: int,
    request: JobRequest,
    created_by: str | None,
    alert_id: int | None = None,
) -> Job:
    job = Job(
        project_id=project_id,
        alert_id=alert_id,
        request=request.model_dump(mode="json", exclude_defaults=True),
        machine=request.machine,
        config=request.config,
        priority=request.priority,
        created_by=created_by,
        status=f"waiting for an agent on {request.machine}",
    )
    session.add(job)
    session.flush()
    if alert_id is not None:
        mark_stale(session, project_id, [Stale.of(session.get_one(Alert, alert_id))])
    return job


def was_queued(session: Session, alert: Alert, request: JobRequest) -> bool:
    """The service asks each question once, whatever became of the answer."""
    same = (
        Job.request[name].as_string() == getattr(request, name) for name in ("kind", "base", "head")
    )
    return bool(
        session.scalar(
            select(exists().where(Job.alert_id == alert.id, Job.created_by.is_(None), *same))
        )
    )


def get_job(session: Session, job_id: int, *, locked: bool = False) -> Job:
    job = session.get(Job, job_id, with_for_update=locked or None, populate_existing=True)
    if job is None:
        raise NotFoundError("id", f"there is no job {job_id}")
    return job


def end_job(job: Job, state: JobState, status: str) -> None:
    job.state, job.status, job.ended_at, job.leased_until = state, status, func.now(), None


def list_jobs(
    session: Session,
    project: Project,
    state: JobState | None,
    alert_id: int | None,
    paging: PageRequest,
) -> Page[JobSummary]:
    query = select(Job).where(Job.project_id == project.id)
    if state is not None:
        query = query.where(Job.state == state)
    if alert_id is not None:
        query = query.where(Job.alert_id == alert_id)
    return paging.fetch(session, query, -Job.id, lambda row: summary_of(row.Job))


def summary_of(job: Job) -> JobSummary:
    return JobSummary.model_validate(_fields(job, JobSummary))


def view_of(job: Job) -> JobView:
    return JobView.model_validate(_fields(job, JobView))


def _fields(job: Job, view: type[JobSummary]) -> dict[str, object]:
    stored = {name: getattr(job, name) for name in view.model_fields if hasattr(Job, name)}
    return {**job.request, **stored, "verdict": (job.result or {}).get("verdict")}
