"""Turns requests into jobs, for the runners whose own config allows pull requests."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from sqlalchemy import Select, any_, delete, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch.job_documents import JobRequest, LeaseRequest
from pgaswatch_server.jobs.service import PULL_REQUEST, end_job, queue_job
from pgaswatch_server.platform.models.forges import PerfRequest, PullRequestRunner
from pgaswatch_server.platform.models.jobs import UNFINISHED, Job
from pgaswatch_server.platform.models.projects import Project

# An agent under cron may ask once a day, and miss a weekend.
_REMEMBERED_FOR = timedelta(days=4)
_FRESH = {"populate_existing": True}


def note_runner(session: Session, project: Project, agent: LeaseRequest) -> None:
    """Called when an agent asks for work."""
    place = {"project_id": project.id, "machine": agent.machine, "config": agent.config}
    if not agent.builds_pull_requests:
        session.execute(delete(PullRequestRunner).filter_by(**place))
        return
    seen = insert(PullRequestRunner).values(**place, seen_at=func.now())
    session.execute(seen.on_conflict_do_update(index_elements=place, set_={"seen_at": func.now()}))
    queue_waiting(session, project)


def runners_of(session: Session, project_id: int) -> Sequence[PullRequestRunner]:
    runners = select(PullRequestRunner).filter_by(project_id=project_id)
    recent = runners.where(PullRequestRunner.seen_at > func.now() - _REMEMBERED_FOR)
    return session.scalars(
        recent.order_by(PullRequestRunner.machine, PullRequestRunner.config)
    ).all()


def queue_waiting(session: Session, project: Project) -> None:
    """A runner that first asks while others work on a request gets a job for it too."""
    is_under_way = _unfinished(project.id).where(Job.id == any_(PerfRequest.job_ids)).exists()
    live = select(PerfRequest).filter_by(project_id=project.id).order_by(PerfRequest.comment_id)
    live = live.where((PerfRequest.state == "waiting") | is_under_way)
    for request in session.scalars(live.with_for_update(), execution_options=_FRESH).all():
        own = select(Job.machine, Job.config).where(Job.id.in_(request.job_ids))
        served = set(map(tuple, session.execute(own)))
        for runner in runners_of(session, project.id):
            place = {"machine": runner.machine, "config": runner.config}
            is_wanted = all(request.wanted.get(key, name) == name for key, name in place.items())
            if is_wanted and (runner.machine, runner.config) not in served:
                job = _job_for(session, project, request, place)
                request.state, request.job_ids = "queued", [*request.job_ids, job.id]


def _job_for(
    session: Session, project: Project, request: PerfRequest, place: dict[str, str]
) -> Job:
    """To ask twice for the same costs no more node-hours."""
    fields = {"kind": "compare", "project": project.name, "pull_request": request.number}
    wanted = JobRequest.model_validate(request.wanted | fields | place)
    for job in session.scalars(_unfinished(project.id).where(request.number == PULL_REQUEST)):
        if JobRequest.model_validate(job.request) == wanted:
            return job
    return queue_job(session, project.id, wanted, request.asked_by)


def withdraw(
    session: Session,
    project_id: int,
    cause: str,
    number: int | None = None,
    except_head: str | None = None,
) -> None:
    """Ends the open requests and jobs of one pull request, or of all."""
    # All are locked, so that none is given another job meanwhile.
    requests = select(PerfRequest).filter_by(project_id=project_id).order_by(PerfRequest.comment_id)
    jobs = _unfinished(project_id)
    if number is not None:
        requests, jobs = requests.filter_by(number=number), jobs.where(number == PULL_REQUEST)
    for request in session.scalars(requests.with_for_update(), execution_options=_FRESH):
        if request.state == "waiting" and request.wanted["head"] != except_head:
            request.state = "dropped"
    for job in session.scalars(jobs.with_for_update(), execution_options=_FRESH):
        if job.request["head"] != except_head:
            end_job(job, "cancelled", cause)


def newest_of_each(jobs: Iterable[Job]) -> list[Job]:
    """A job replaces only one that measured the same, so a narrower one hides no regression."""
    fields = ("machine", "config", "families", "variants", "ranks", "size")
    by_selection = {
        repr([job.request.get(name) for name in fields]): job
        for job in sorted(jobs, key=lambda job: job.id)
    }
    return list(by_selection.values())


def _unfinished(project_id: int) -> Select[Job]:
    jobs = select(Job).filter_by(project_id=project_id)
    return jobs.where(Job.state.in_(UNFINISHED), PULL_REQUEST.is_not(None))
