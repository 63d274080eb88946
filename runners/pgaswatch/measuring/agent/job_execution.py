"""What each kind of job means in builds and launches."""

from dataclasses import dataclass

from typing_extensions import assert_never

from pgaswatch.client.http import Client
from pgaswatch.documents.runs import Commit
from pgaswatch.errors import PgaswatchError
from pgaswatch.job_documents import JobRequest, JobResult, LeasedJob
from pgaswatch.measuring.agent.permissions import allowed_ends, allowed_launches, allowed_size
from pgaswatch.measuring.history.repository import FetchError
from pgaswatch.measuring.scheduling.batches import require_no_setup_errors
from pgaswatch.measuring.scheduling.budget import left_today, require_affordable, spent_on
from pgaswatch.measuring.workflows.bisecting import bisect
from pgaswatch.measuring.workflows.commits import MeasurementRequest, measure_commits
from pgaswatch.measuring.workflows.context import RunnerContext
from pgaswatch.measuring.workflows.explaining import explain
from pgaswatch.measuring.workflows.pull_requests import with_explanation
from pgaswatch.measuring.workflows.reproducing import Finding, with_reproducer
from pgaswatch.measuring.workflows.reruns import Rerun
from pgaswatch.measuring.workflows.suspects import with_code_changes
from pgaswatch.statistics.constants import FEWEST_ROUNDS


class JobDeferredError(PgaswatchError):
    """The job is fine, and goes back to the queue."""


@dataclass(frozen=True)
class PreparedJob:
    request: JobRequest
    base: Commit
    head: Commit
    rerun: Rerun

    @classmethod
    def of(cls, job: LeasedJob, context: RunnerContext) -> "PreparedJob":
        request, config, history = job.request, context.config, context.history
        try:
            history.fetch()
        except PgaswatchError as error:
            raise JobDeferredError(str(error)) from None
        try:
            base, head = allowed_ends(config, history, request)
        except FetchError as error:
            raise JobDeferredError(str(error)) from None
        # A branch may move while the agent is down, and then its old batches are of other commits.
        name = f"job-{job.key.hex}-{base.hash[:7]}{head.hash[:7]}"
        launches, size = allowed_launches(config, request), allowed_size(config, request)

        begun = context.batches.named(f"{name}-*")
        left = left_today(config.budget, context.batches) + spent_on(begun)
        if not begun:
            turns = config.suite.rounds if request.kind == "run" else 2 * FEWEST_ROUNDS
            least = turns * context.durations.node_hours(launches, size)
            if context.durations.knows(launches, size):
                require_affordable(least, config.budget)
            if left < min(least, config.budget.node_hours_per_day / 2):
                raise JobDeferredError(
                    f"it needs {least:.2g} node-hours, and today has {left:.2g} left"
                )
        hours = min(config.budget.node_hours_per_job, left)
        return cls(
            request, base, head, Rerun(context, name, launches, size, hours, request.suspects)
        )

    def run(self, client: Client) -> Finding:
        rerun, base, head = self.rerun, self.base, self.head
        match self.request.kind:
            case "run":
                return Finding(self._measure(client))
            case "compare":
                result = with_code_changes(rerun, rerun.compare(base, head), base, head)
                if self.request.pull_request:
                    result = with_explanation(rerun, result, base, head)
                return with_reproducer(rerun, result, base, head)
            case "bisect":
                return Finding(bisect(rerun, base, head))
            case "explain":
                return with_reproducer(rerun, explain(rerun, base, head), base, head)
        # The type checker reports a kind that is added to JobKind and not handled above.
        assert_never(self.request.kind)

    def _measure(self, client: Client) -> JobResult:
        rerun, head = self.rerun, self.head
        context = rerun.context
        wanted = MeasurementRequest(
            rerun.launches, f"{rerun.name}-run", rerun.size, rerun.node_hours
        )
        measured = measure_commits(context, [head], wanted)
        context.upload_graphs(client, [context.history.branch_of(head)])
        context.spool.upload(client)
        require_no_setup_errors(measured.setup_errors)
        runs, name = measured.runs, context.history.name_of(head)
        results = [result for run in runs for result in run.results]
        timed = sum(result.status == "ok" for result in results)
        failure = next(
            (result.message for result in results if result.status in ("failed", "timeout")), None
        )
        summary = f"{name}: {timed} of {len(results)} results have timings."
        return JobResult(
            verdict="measured" if timed else "broke",
            summary=f"{summary} {failure}" if failure else summary,
            head=head.hash,
            run_ids=[run.id for run in runs],
        )
