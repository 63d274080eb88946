"""Builds two commits and compares them on the spot. No server is needed."""

import time
from uuid import uuid4

from pgaswatch.config.settings import RunnerConfig
from pgaswatch.job_documents import JobResult
from pgaswatch.measure.context import open_context
from pgaswatch.measure.reruns import Rerun
from pgaswatch.scheduling.launches import launches_of
from pgaswatch.text.progress import log


def compare_by_measuring(config: RunnerConfig, base: str, head: str, *, exact: bool) -> JobResult:
    with open_context(config) as context:
        history = context.history
        named, new = history.fetch_revision(base), history.fetch_revision(head)
        old = named if exact else history.fork_point(named, new)
        if old != named:
            log(f"comparing with the merge base, {history.title_of(old)}")

        started, name = time.time(), f"gate-{uuid4().hex}"
        hours = config.budget.node_hours_per_job
        rerun = Rerun(context, name, launches_of(config), config.suite.size, hours)
        with context.batches.cancelled_on_error(f"{name}-*"):
            result = rerun.compare(old, new)
        context.prune(started)
        return result
