"""Keeps each pull request's comment and statuses in step with the jobs that were asked for."""

from collections.abc import Sequence
from typing import cast

from sqlalchemy import select

from pgaswatch.job_documents import JobResult, JobState
from pgaswatch.measuring.gate.comments import Measurement, comment_on, status_of
from pgaswatch.system.text.tables import in_markdown
from pgaswatch_server.jobs.forges.queueing import newest_of_each
from pgaswatch_server.jobs.forges.visit import Visit
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.forges import OpenPullRequest, PerfRequest
from pgaswatch_server.platform.models.jobs import Job


def answer_requests(visit: Visit) -> None:
    session, project_id = visit.session, visit.project.id
    asked = select(PerfRequest).filter_by(project_id=project_id).order_by(PerfRequest.comment_id)
    asked = asked.where(PerfRequest.state != "ignored")
    for pull in session.scalars(select(OpenPullRequest).filter_by(project_id=project_id)).all():
        if requests := session.scalars(asked.filter_by(number=pull.number)).all():
            _answer(visit, pull, requests)
        if not pull.is_open:
            with visit.step():
                session.delete(pull)


def _answer(visit: Visit, pull: OpenPullRequest, requests: Sequence[PerfRequest]) -> None:
    heads = [request.wanted["head"] for request in requests if not request.refusal]
    by_head = {head: _measurements(visit, requests, head) for head in heads}
    # The status first, so that whoever is told of the comment finds it.
    for head, measurements in by_head.items():
        with visit.step():
            status = status_of(measurements, has_figures=visit.has_figures)
            visit.set_status(pull.number, head, status)

    notes = []
    if refusal := requests[-1].refusal:
        who = in_markdown(requests[-1].asked_by)
        notes.append(f"The last request, by {who}, was not run: {in_markdown(refusal)}.")
    if heads and heads[-1] != pull.head and pull.is_open:
        notes.append(
            f"This is about {heads[-1][:7]}, which is no longer the head. "
            "Comment `/perf` to measure the new one."
        )
    text = "\n\n".join(notes)
    if heads:
        text = comment_on(heads[-1], by_head[heads[-1]], notes, has_figures=visit.has_figures)
    with visit.step():
        visit.comment(pull.number, "perf", text)


def _measurements(visit: Visit, requests: Sequence[PerfRequest], head: str) -> list[Measurement]:
    own = [request for request in requests if request.wanted.get("head") == head]
    ids = any_of(job_id for request in own for job_id in request.job_ids)
    jobs = newest_of_each(visit.session.scalars(select(Job).where(Job.id == ids)))
    found = [
        Measurement(
            _place_of(job),
            cast(JobState, job.state),
            # A job that no agent has handed back has nothing more to say.
            job.status if job.agent or job.state != "queued" else "",
            JobResult.model_validate(job.result) if job.state == "done" else None,
            f"{visit.page_url}/jobs/{job.id}",
        )
        for job in jobs
    ]
    # A later request that found a runner replaces one that did not.
    if own[-1].state == "waiting":
        cause = "no runner that was asked for has agent.pull_requests in its config"
        found.append(Measurement("", "queued", cause))
    return found or [Measurement("", "cancelled")]


def _place_of(job: Job) -> str:
    request = job.request
    chosen = [*request.get("families", []), *request.get("variants", [])]
    chosen += [f"{count} ranks" for count in request.get("ranks", [])]
    return f"{job.machine}/{job.config}" + (f" ({', '.join(chosen)})" if chosen else "")
