"""The verdicts that jobs and commands reached on two commits, by launching them in turns."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.job_documents import Comparison
from pgaswatch_server.alerts.grouping.findings import key_of
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.jobs import Job

Verdicts = dict[str, Comparison]
"""By the series' key."""


def uploaded_comparisons(
    session: Session, base: Commit, head: Commit
) -> dict[tuple[str, str], Verdicts]:
    """By machine and config. A newer verdict replaces an older one, unless it is unclear."""
    query = select(Job).filter_by(project_id=base.project_id, state="done")
    query = query.where(
        Job.request["kind"].as_string() == "compare",
        Job.result["base"].as_string() == base.hash,
        Job.result["head"].as_string() == head.hash,
    )
    found: dict[tuple[str, str], Verdicts] = {}
    for job in session.scalars(query.order_by(Job.ended_at, Job.id)):
        if comparisons := _usable(job.request, job.result or {}):
            take_over(found.setdefault((job.machine, job.config or "default"), {}), comparisons)
    return found


def take_over(verdicts: Verdicts, newer: list[Comparison]) -> None:
    for comparison in newer:
        old = verdicts.get(key := key_of(comparison.series))
        if not old or old.verdict == "unclear" or comparison.verdict != "unclear":
            verdicts[key] = comparison


def _usable(request: dict[str, Any], result: dict[str, Any]) -> list[Comparison]:
    """Of a suspected series, "unchanged" rules out only half of the suspected slowdown."""
    comparisons = map(Comparison.model_validate, result.get("comparisons", []))
    return [
        each for each in comparisons if each.verdict != "unchanged" or not request.get("suspects")
    ]
