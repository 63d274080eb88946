"""What each kind of job means in builds and launches."""

from dataclasses import dataclass, replace

from pgaswatch.agent.permissions import (
    allowed_commit,
    allowed_launches,
    allowed_size,
    launches_for,
)
from pgaswatch.client import Client
from pgaswatch.documents import Commit
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.experiments.comparing import FEWEST_ROUNDS
from pgaswatch.job_documents import JobRequest, JobResult, LeasedJob, Suspect
from pgaswatch.runner.batches import Task, require_no_setup_errors
from pgaswatch.runner.budget import left_today, require_affordable, spent_on
from pgaswatch.runner.rerunning import Rerun
from pgaswatch.runner.station import Station
from pgaswatch.runner.sweeping import Sweep, sweep


class NotNowError(PgaswatchError):
    """The job is fine, and goes back to the queue."""


@dataclass(frozen=True)
class Errand:
    request: JobRequest
    base: Commit
    head: Commit
    rerun: Rerun

    @classmethod
    def of(cls, job: LeasedJob, station: Station) -> "Errand":
        request, config, history = job.request, station.config, station.history
        try:
            history.fetch()
        except PgaswatchError as error:
            raise NotNowError(str(error)) from None
        head = allowed_commit(config, history, request.head)
        base = history.fork_point(allowed_commit(config, history, request.base or head.hash), head)
        # A branch may move while the agent is down, and then its old batches answer nothing.
        name = f"job-{job.key.hex}-{base.hash[:7]}{head.hash[:7]}"
        launches, size = allowed_launches(config, request), allowed_size(config, request)

        begun = station.batches.named(f"{name}-*")
        left = left_today(config.budget, station.batches) + spent_on(begun)
        if not begun:
            turns = config.suite.launches if request.kind == "run" else 2 * FEWEST_ROUNDS
            least = turns * station.durations.node_hours(launches, size)
            if station.durations.knows(launches, size):
                require_affordable(least, config.budget)
            if left < min(least, config.budget.node_hours_per_day / 2):
                raise NotNowError(f"it needs {least:.2g} node-hours, and today has {left:.2g} left")
        hours = min(config.budget.node_hours_per_job, left)
        return cls(
            request, base, head, Rerun(station, name, launches, size, hours, request.suspects)
        )

    def carry_out(self, client: Client) -> Task[JobResult]:
        if self.request.kind == "run":
            return self._run(client)
        if self.request.kind == "compare":
            return self.rerun.compare(self.base, self.head)
        return self._bisect()

    def _run(self, client: Client) -> Task[JobResult]:
        rerun, head = self.rerun, self.head
        station = rerun.station
        wanted = Sweep(rerun.launches, f"{rerun.name}-run", rerun.size, rerun.node_hours)
        measured = yield from sweep(station, [head], wanted)
        station.announce(client, [station.history.branch_of(head)])
        station.spool.upload(client)
        require_no_setup_errors(measured.setup_errors)
        runs, name = measured.runs, station.history.name_of(head)
        results = [result for run in runs for result in run.results]
        timed = sum(result.status == "ok" for result in results)
        failure = next((it.message for it in results if it.status in ("failed", "timeout")), None)
        summary = f"{name}: {timed} of {len(results)} results have timings."
        return JobResult(
            verdict="measured" if timed else "broke",
            summary=f"{summary} {failure}" if failure else summary,
            head=head.hash,
            run_ids=[run.id for run in runs],
        )

    def _bisect(self) -> Task[JobResult]:
        rerun = self.rerun
        if self.base.hash == self.head.hash:
            raise InputError("base and head are the same commit, so there is nothing to bisect")
        if rerun.suspects:
            return (yield from rerun.bisect(self.base, self.head))
        ends = yield from rerun.compare(self.base, self.head)
        worst = next((it for it in ends.comparisons if it.verdict == "regression"), None)
        if worst is None or not worst.slowdown:
            return ends
        suspects = [Suspect(series=worst.series, slowdown=worst.slowdown)]
        launches = launches_for(suspects, rerun.launches, rerun.station.config)
        narrowed = replace(rerun, suspects=suspects, launches=launches)
        found = yield from narrowed.bisect(self.base, self.head)
        return found.model_copy(update={"comparisons": ends.comparisons})
