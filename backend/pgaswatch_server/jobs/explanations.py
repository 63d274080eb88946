"""Queues the jobs that explain confirmed alerts."""

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from pgaswatch.job_documents import JobRequest, LeaseRequest
from pgaswatch_server.alerts.schemas import AlertExplanation, Bisection, Confirmation
from pgaswatch_server.jobs.service import IS_BEING_RERUN, queue_job
from pgaswatch_server.platform.models.alerts import BLAMES_THE_RUNTIME, Alert
from pgaswatch_server.platform.models.jobs import Job
from pgaswatch_server.platform.models.projects import Project

# After every confirmation, since a notification waits for those.
_PRIORITY = -30


def queue_explanations(session: Session, project: Project, agent: LeaseRequest) -> None:
    """Called when an agent asks for work, since one of an earlier release cannot explain."""
    if "explain" not in agent.kinds:
        return
    confirmed_there = exists().where(
        Job.id == Alert.confirmation["job_id"].as_integer(), Job.config == agent.config
    )
    explained_since = exists().where(
        (Job.alert_id == Alert.id) | (Job.id == Alert.explanation["job_id"].as_integer()),
        Job.request["kind"].as_string() == "explain",
        Job.id > Alert.confirmation["job_id"].as_integer(),
    )
    query = (
        select(Alert)
        .filter_by(project_id=project.id, machine=agent.machine)
        .where(BLAMES_THE_RUNTIME, Alert.state.in_(["open", "acknowledged"]))
        .where(confirmed_there, ~explained_since, ~IS_BEING_RERUN)
        .where(Alert.confirmation["verdict"].as_string() == "confirmed")
        .where(Alert.bisection["verdict"].as_string().is_distinct_from("pending"))
        .with_for_update(skip_locked=True, of=Alert)
    )
    for alert in session.scalars(query).all():
        worst = Confirmation.model_validate(alert.confirmation).comparison
        if not (worst and worst.slowdown) or worst.intermittent:
            continue
        base, head = _narrowest_range(alert)
        request = JobRequest(
            kind="explain",
            project=project.name,
            machine=alert.machine,
            config=agent.config,
            base=base,
            head=head,
            priority=_PRIORITY,
            suspects=[worst.as_suspect()],
        )
        job = queue_job(session, project.id, request, None, alert.id)
        pending = AlertExplanation(job_id=job.id, verdict="pending")
        alert.explanation = alert.explanation or pending.model_dump()


def _narrowest_range(alert: Alert) -> tuple[str, str]:
    confirmation = Confirmation.model_validate(alert.confirmation)
    bisection = Bisection.model_validate(alert.bisection) if alert.bisection else None
    if bisection and (inner := bisection.inside_merge):
        return inner.good.hash, inner.bad.hash
    if bisection and bisection.good_commit and bisection.bad_commit:
        return bisection.good_commit, bisection.bad_commit
    return confirmation.base, confirmation.head
