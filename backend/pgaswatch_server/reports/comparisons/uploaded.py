"""The verdicts that jobs and commands reached on two commits, by launching them in turns."""

from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.job_documents import Comparison
from pgaswatch_server.alerts.grouping.findings import key_of
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.jobs import Job

Verdicts = dict[str, Comparison]
"""By the series' key."""


def comparing_jobs(session: Session, base: Commit, head: Commit) -> list[Job]:
    """Those with a verdict, oldest first."""
    query = select(Job).filter_by(project_id=base.project_id, state="done")
    query = query.where(
        Job.request["kind"].as_string() == "compare",
        Job.result["base"].as_string() == base.hash,
        Job.result["head"].as_string() == head.hash,
    )
    return [job for job in session.scalars(query.order_by(Job.ended_at, Job.id)) if _usable(job)]


def verdicts_of(jobs: Iterable[Job]) -> Verdicts:
    """A newer verdict replaces an older one, unless it is unclear."""
    found: Verdicts = {}
    for job in jobs:
        take_over(found, _usable(job))
    return found


def take_over(verdicts: Verdicts, newer: list[Comparison]) -> None:
    for comparison in newer:
        old = verdicts.get(key := key_of(comparison.series))
        if not old or old.verdict == "unclear" or comparison.verdict != "unclear":
            verdicts[key] = comparison


def _usable(job: Job) -> list[Comparison]:
    """Of a suspected series, "unchanged" rules out only half of the suspected slowdown."""
    comparisons = map(Comparison.model_validate, (job.result or {}).get("comparisons", []))
    has_suspects = job.request.get("suspects")
    return [each for each in comparisons if each.verdict != "unchanged" or not has_suspects]
