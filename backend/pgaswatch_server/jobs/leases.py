"""Gives each job to one agent at a time, for as long as that agent keeps reporting."""

from datetime import timedelta

from sqlalchemy import func, literal, select
from sqlalchemy.orm import Session

from pgaswatch.job_documents import LeaseRequest, Report
from pgaswatch_server.jobs.service import PULL_REQUEST, end_job
from pgaswatch_server.platform.core.errors import ConflictError
from pgaswatch_server.platform.models.jobs import UNFINISHED, Job

# Stops a job that crashes every agent from being retried for ever.
_MOST_ATTEMPTS = 20
_HANDED_BACK_FOR = timedelta(hours=1)
_SUSPECTED_RATE = Job.request[("suspects", 0, "intermittent", "rate")].as_string()


def requeue_lost(session: Session, project_id: int) -> None:
    lost = select(Job).where(
        Job.project_id == project_id, Job.state == "running", Job.leased_until < func.now()
    )
    for job in session.scalars(lost.with_for_update(skip_locked=True)):
        job.state, job.status = "queued", f"{job.agent} stopped reporting; waiting for an agent"


def lease_job(session: Session, project_id: int, request: LeaseRequest) -> Job | None:
    """An agent that was restarted gets the job back that it was working on."""
    is_own = Job.agent.is_not_distinct_from(request.agent)
    is_free = (Job.state == "queued") & (Job.not_before <= func.now())
    query = (
        select(Job)
        .where(Job.project_id == project_id, Job.machine == request.machine)
        .where(Job.config.is_(None) | (Job.config == request.config))
        .where(Job.request["kind"].as_string().in_(request.kinds))
        .where(literal(request.judges_rates) | _SUSPECTED_RATE.is_(None))
        .where(literal(request.builds_pull_requests) | PULL_REQUEST.is_(None))
        .where(is_free | ((Job.state == "running") & is_own))
        .order_by(is_own.desc(), Job.priority.desc(), Job.id)
        .with_for_update(skip_locked=True)
    )
    job = session.scalar(query.limit(1))
    if job is None:
        return None
    if job.attempts >= _MOST_ATTEMPTS:
        end_job(job, "failed", f"agents took it {job.attempts} times, and none finished it")
        return job
    job.agent, job.config, job.lease_seconds = request.agent, request.config, request.seconds
    job.attempts, job.status = job.attempts + 1, f"taken by {request.agent}"
    job.started_at = job.started_at or func.now()
    _extend(job)
    return job


def take_report(job: Job, report: Report) -> None:
    """A late report still counts if no other agent has taken the job since."""
    if job.agent != report.agent:
        raise ConflictError("agent", f"job {job.id} is not leased to {report.agent}")
    job.log, job.node_hours = report.log, report.node_hours
    if job.state == "cancelled" and report.result and report.result.bad_commit:
        # How far a bisection had come.
        job.result = report.result.model_dump(mode="json")
    if job.state not in UNFINISHED:
        return
    if report.state == "running":
        job.status = report.status
        _extend(job)
    elif report.state == "queued":
        job.state, job.status, job.attempts = "queued", report.status, max(job.attempts - 1, 0)
        job.not_before = func.now() + _HANDED_BACK_FOR
    else:
        job.result = report.result.model_dump(mode="json") if report.result else None
        job.reproducer = report.reproducer
        end_job(job, report.state, report.result.summary if report.result else report.status)


def _extend(job: Job) -> None:
    job.state, job.leased_until = "running", func.now() + timedelta(seconds=job.lease_seconds)
