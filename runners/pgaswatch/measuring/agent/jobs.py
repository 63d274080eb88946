"""Leases one job, runs it, and reports how it ended."""

import time
from contextlib import suppress
from typing import get_args

from pgaswatch.client.http import Client, RejectedError, UnreachableError
from pgaswatch.errors import PgaswatchError
from pgaswatch.job_documents import AgentIdentity, JobKind, LeasedJob, LeaseRequest
from pgaswatch.measuring.agent.heartbeat import Heartbeat
from pgaswatch.measuring.agent.job_execution import JobDeferredError, PreparedJob
from pgaswatch.measuring.scheduling.budget import left_today
from pgaswatch.measuring.workflows.context import RunnerContext
from pgaswatch.measuring.workflows.reproducing import Finding
from pgaswatch.system.text.progress import copy_log_to, log

_SLOWEST_HEARTBEAT = 15.0
# If the server's worker is down, the analysis never comes.
_LONGEST_WAIT_FOR_ANALYSIS = 300.0


class Jobs:
    def __init__(self, context: RunnerContext, client: Client, identity: AgentIdentity) -> None:
        self._context, self._client, self._identity = context, client, identity

    def attempt(self) -> bool:
        """Returns whether there was a job."""
        context = self._context
        context.ensure_project(self._client)
        request = LeaseRequest(
            **self._identity.model_dump(),
            kinds=list(get_args(JobKind)),
            judges_rates=True,
            node_hours_left=left_today(context.config.budget, context.batches),
            node_hours_per_day=context.config.budget.node_hours_per_day,
            builds_pull_requests=context.config.agent.pull_requests,
        )
        deadline = time.monotonic() + _LONGEST_WAIT_FOR_ANALYSIS
        while True:
            lease = self._client.lease(context.config.project, request)
            if lease.job or not lease.analysing or time.monotonic() > deadline:
                break
            context.wait(context.poll_seconds)
        if lease.job is None:
            self._cancel_batches(except_of=None)
            return False
        started = time.time()
        self._run_and_report(lease.job)
        context.prune(started)
        return True

    def _run_and_report(self, job: LeasedJob) -> None:
        context, pattern = self._context, f"job-{job.key.hex}-*"
        heartbeat = Heartbeat(self._client, job.id, self._identity.agent, context.batches, pattern)
        seconds = min(context.config.agent.pause_seconds, _SLOWEST_HEARTBEAT)
        try:
            with copy_log_to(heartbeat.note), heartbeat.beating(seconds):
                log(f"job {job.id}: {job.request.kind}")
                finding = self._run_unless_cancelled(job, heartbeat)
        except UnreachableError:
            # The job comes back with a later lease, and its batches are then resumed.
            raise
        except JobDeferredError as error:
            log(f"job {job.id} waits: {error}")
            heartbeat.report("queued", str(error))
        except (PgaswatchError, OSError) as error:
            log(f"job {job.id} failed: {error}")
            heartbeat.report("failed", str(error))
        else:
            log(f"job {job.id}: {finding.result.summary if finding else 'cancelled'}")
            if heartbeat.is_cancelled:
                # Its batches use node-hours until they have ended.
                self._cancel_batches(except_of=None)
                # The job keeps its state, and takes only the log, node-hours and result from this.
                with suppress(RejectedError):
                    heartbeat.report("done" if finding else "running", finding=finding)
            else:
                heartbeat.report("done", finding=finding)

    def _run_unless_cancelled(self, job: LeasedJob, heartbeat: Heartbeat) -> Finding | None:
        def wait(seconds: float) -> None:
            self._context.wait(seconds)
            if heartbeat.is_cancelled:
                raise PgaswatchError("the job was cancelled")

        try:
            prepared = PreparedJob.of(job, self._context.waiting_with(wait))
            self._cancel_batches(except_of=prepared.rerun.name)
            finding = prepared.run(self._client)
        except PgaswatchError:
            # A batch that was asked to stop also ends in an error: it has too few launches.
            if heartbeat.is_cancelled:
                return None
            raise
        # A bisection that was cancelled has still narrowed its range.
        return None if heartbeat.is_cancelled and not finding.result.bad_commit else finding

    def _cancel_batches(self, except_of: str | None) -> None:
        """Those of a job that is no longer ours must not use up the allocation."""
        batches = self._context.batches
        wanted = {folder.path for folder in batches.named(f"{except_of}-*")} if except_of else set()
        unwanted = [folder for folder in batches.unfinished("job-*") if folder.path not in wanted]
        # Each of the other settings has a task of its own.
        others = {each.config for each in self._context.config.whole.configs}
        others.discard(self._identity.config)
        unwanted = [each for each in unwanted if each.plan.launches[0].config not in others]
        for folder in unwanted:
            batches.cancel(folder)
        self._context.run_batches(unwanted)
