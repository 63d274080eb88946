"""Builds two commits and compares them on the spot. No server is needed."""

import time
from uuid import uuid4

from pgaswatch.job_documents import JobResult
from pgaswatch.progress import say
from pgaswatch.runner.launches import launches_of
from pgaswatch.runner.rerunning import Rerun
from pgaswatch.runner.settings import RunnerConfig
from pgaswatch.runner.station import open_station


def compare_by_measuring(config: RunnerConfig, base: str, head: str, *, exact: bool) -> JobResult:
    with open_station(config) as station:
        history = station.history
        named, new = history.fetch_revision(base), history.fetch_revision(head)
        old = named if exact else history.fork_point(named, new)
        if old != named:
            say(f"comparing with the merge base, {history.title_of(old)}")

        started, name = time.time(), f"gate-{uuid4().hex}"
        hours = config.budget.node_hours_per_job
        rerun = Rerun(station, name, launches_of(config), config.suite.size, hours)
        with station.batches.cancelled_on_error(f"{name}-*"):
            result = station.finish(rerun.compare(old, new))
        station.tidy(started)
        return result
