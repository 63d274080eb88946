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
        repository, is_local = station.repository, not config.has_remote_repository
        named, new = (repository.fetch_revision(it, is_local=is_local) for it in (base, head))
        old = named if exact else repository.fork_point(named, new)
        if old != named:
            say(f"comparing with the merge base, {old.hash[:7]} {old.subject}")

        started, name = time.time(), f"gate-{uuid4().hex}"
        hours = config.budget.node_hours_per_job
        rerun = Rerun(station, name, launches_of(config), config.suite.size, hours)
        with station.batches.cancelled_on_error(f"{name}-*"):
            result = station.finish(rerun.compare(old, new))
        station.tidy(started)
        return result
