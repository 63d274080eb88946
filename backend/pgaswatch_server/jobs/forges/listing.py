"""The open pull requests, with what was measured of them."""

from collections import defaultdict

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.jobs.forges.queueing import newest_of_each
from pgaswatch_server.jobs.forges.schemas import PullRequestView
from pgaswatch_server.jobs.service import PULL_REQUEST, summary_of
from pgaswatch_server.platform.models.forges import Connection, OpenPullRequest, PerfRequest
from pgaswatch_server.platform.models.jobs import Job
from pgaswatch_server.platform.web.paging import Page, PageRequest


def list_open(
    session: Session, connection: Connection, paging: PageRequest
) -> Page[PullRequestView]:
    """Jobs that CI has uploaded count too."""
    own = {"project_id": connection.project_id}
    query = select(OpenPullRequest).filter_by(**own, is_open=True)
    page = paging.fetch(
        session, query, -OpenPullRequest.number, lambda row: PullRequestView.model_validate(row[0])
    )
    # An earlier job may be of another repository's pull request.
    recent = select(Job).filter_by(**own).where(Job.created_at >= connection.connected_at)
    listed = recent.where(PULL_REQUEST.in_([pull.number for pull in page.items])).order_by(Job.id)
    jobs: defaultdict[int, list[Job]] = defaultdict(list)
    for job in session.scalars(listed):
        jobs[job.request["pull_request"]].append(job)
    waiting = set(session.scalars(select(PerfRequest.number).filter_by(**own, state="waiting")))
    for pull in page.items:
        heads = [job.request["head"] for job in jobs[pull.number]]
        shown = [pull.head] if pull.head in heads else heads[-1:]
        current = (job for job in jobs[pull.number] if job.request["head"] in shown)
        pull.jobs = list(map(summary_of, newest_of_each(current)))
        pull.is_waiting = pull.number in waiting
    return page
