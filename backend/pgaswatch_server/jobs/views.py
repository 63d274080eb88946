from typing import Annotated

from fastapi import APIRouter, Query
from sqlalchemy.orm import Session

from pgaswatch.job_documents import (
    Coverage,
    FinishedJob,
    JobRequest,
    JobState,
    Lease,
    LeasedJob,
    LeaseRequest,
    Report,
    Reservation,
)
from pgaswatch_server.alerts.analysis.service import regrouping
from pgaswatch_server.alerts.service import get_alert
from pgaswatch_server.jobs import leases, reruns, service
from pgaswatch_server.jobs.explanations import queue_explanations
from pgaswatch_server.jobs.finished import store_finished
from pgaswatch_server.jobs.forges.queueing import note_runner
from pgaswatch_server.jobs.reservations import reserve
from pgaswatch_server.jobs.schemas import JobSummary, JobView, Usage
from pgaswatch_server.jobs.usage import usage_of
from pgaswatch_server.platform.access.dependencies import Actor, CurrentCaller
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.core.errors import ConflictError, InvalidError
from pgaswatch_server.platform.models.jobs import UNFINISHED, Job
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.projects.service import project_in_body
from pgaswatch_server.platform.queue import count_requests
from pgaswatch_server.platform.web.dependencies import Database, RowId
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.results.machines.agents import note_contact

router = APIRouter(tags=["jobs"])


@router.post("/jobs", status_code=202, openapi_extra=needs("triage", checks_scope_itself=True))
def create_job(session: Database, caller: CurrentCaller, request: JobRequest) -> JobView:
    project = project_in_body(session, request.project)
    caller.require("triage", project.id, request.machine)
    if request.pull_request:
        raise InvalidError("pull_request", "only a comment on it, with write access, can ask")
    return _saved(session, service.queue_job(session, project.id, request, caller.name))


@router.post(
    "/projects/{name}/finished-jobs",
    status_code=201,
    openapi_extra=needs("upload", checks_scope_itself=True),
)
def upload_finished_job(
    session: Database, caller: CurrentCaller, actor: Actor, project: NamedProject, job: FinishedJob
) -> JobView:
    """What `compare --upload` and `explain --upload` send."""
    caller.require("upload", project.id, job.request.machine)
    return _saved(session, store_finished(session, project, job, actor))


@router.get("/jobs/{id}")
def get_job(session: Database, id: RowId) -> JobView:
    job = service.get_job(session, id)
    leases.requeue_lost(session, job.project_id)
    return _saved(session, job)


@router.get("/projects/{name}/jobs")
def list_jobs(
    session: Database,
    project: NamedProject,
    paging: Paging,
    state: JobState | None = None,
    alert: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
) -> Page[JobSummary]:
    """Newest first."""
    leases.requeue_lost(session, project.id)
    session.commit()
    return service.list_jobs(session, project, state, alert, paging)


@router.post("/jobs/{id}/cancel", openapi_extra=needs("triage"))
def cancel_job(session: Database, actor: Actor, id: RowId) -> JobView:
    """The agent is told at its next report, and then cancels its batch jobs."""
    job = service.get_job(session, id, locked=True)
    if job.state in UNFINISHED:
        service.end_job(job, "cancelled", f"cancelled by {actor}")
        reruns.update_alert(session, job)
    elif job.state != "cancelled":
        raise ConflictError("id", f"job {id} has ended already")
    return _saved(session, job)


@router.post("/alerts/{id}/confirm", status_code=202, openapi_extra=needs("triage"))
def confirm_alert(session: Database, actor: Actor, id: RowId) -> JobView:
    """Queues another re-run of the series that got slower."""
    alert = get_alert(session, id)
    with regrouping(session, alert):
        job = reruns.confirm_again(session, alert, actor)
    return _saved(session, job)


@router.get("/projects/{name}/usage")
def list_usage(
    session: Database,
    project: NamedProject,
    paging: Paging,
    days: Annotated[int, Query(ge=1, le=366)] = 30,
) -> Page[Usage]:
    """Node-hours by UTC day and machine, oldest first."""
    return paging.slice(usage_of(session, project, days), lambda usage: usage)


@router.post("/projects/{name}/leases", openapi_extra=needs("upload", checks_scope_itself=True))
def lease_job(
    session: Database, caller: CurrentCaller, project: NamedProject, request: LeaseRequest
) -> Lease:
    """For agents: the most urgent job of a machine and config."""
    caller.require("upload", project.id, request.machine)
    note_contact(session, project, request)
    note_runner(session, project, request)
    session.commit()
    analysing = count_requests(session, project.id) > 0
    # Half-way through a night's uploads, an alert's commits and series are not settled.
    if not analysing:
        reruns.queue_confirmations(session, project, request)
        queue_explanations(session, project, request)
    leases.requeue_lost(session, project.id)
    session.commit()
    while (job := leases.lease_job(session, project.id, request)) and job.state == "failed":
        reruns.update_alert(session, job)
    session.commit()
    leased = job and LeasedJob.model_validate(job, from_attributes=True)
    return Lease(job=leased, analysing=analysing)


@router.post("/jobs/{id}/reports", openapi_extra=needs("upload"))
def report_on_job(session: Database, id: RowId, report: Report) -> JobView:
    """For agents: renews the lease, or ends the job. The answer's `state` says whether to go on."""
    job = service.get_job(session, id, locked=True)
    before = job.state, job.result
    leases.take_report(job, report)
    if job.state not in UNFINISHED and (job.state, job.result) != before:
        reruns.update_alert(session, job)
    return _saved(session, job)


@router.post(
    "/projects/{name}/reservations", openapi_extra=needs("upload", checks_scope_itself=True)
)
def reserve_commits(
    session: Database, caller: CurrentCaller, project: NamedProject, reservation: Reservation
) -> Coverage:
    """For agents: reserves commits to measure. An empty list releases them."""
    caller.require("upload", project.id, reservation.machine)
    coverage = reserve(session, project, reservation)
    session.commit()
    return coverage


def _saved(session: Session, job: Job) -> JobView:
    session.commit()
    session.refresh(job)
    return service.view_of(job)
