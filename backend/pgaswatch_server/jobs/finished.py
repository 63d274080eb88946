"""Stores what a command found by itself, as a job that has ended."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch.job_documents import FinishedJob, SeriesName
from pgaswatch_server.jobs.reruns import update_alert
from pgaswatch_server.jobs.service import end_job, queue_job
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.jobs import Job
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series


def store_finished(session: Session, project: Project, finished: FinishedJob, actor: str) -> Job:
    request, result = finished.request, finished.result
    if request.project != project.name:
        raise InvalidError("request.project", f"must be '{project.name}', as in the URL")
    same = select(Job).filter_by(project_id=project.id, machine=request.machine, key=finished.key)
    if job := session.scalar(same):
        return job
    job = queue_job(
        session, project.id, request, actor, _explained_alert(session, project, finished)
    )
    job.key, job.started_at, job.node_hours = finished.key, func.now(), finished.node_hours
    job.result, job.reproducer = result.model_dump(mode="json"), finished.reproducer
    end_job(job, "done", result.summary)
    update_alert(session, job)
    return job


def _explained_alert(session: Session, project: Project, finished: FinishedJob) -> int | None:
    """The alert on the same two commits in which the explained series moved."""
    request, result = finished.request, finished.result
    if request.kind != "explain" or not result.explanation:
        return None
    name = result.explanation.series.model_dump(include=set(SeriesName.model_fields))
    moved = select(Change.alert_id).join(Series).filter_by(**name, config=request.config)
    query = select(Alert.id).filter_by(project_id=project.id, machine=request.machine)
    query = query.where(Alert.good.has(hash=result.base), Alert.bad.has(hash=result.head))
    return session.scalar(query.where(Alert.id.in_(moved)).limit(1))
