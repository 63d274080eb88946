"""Leases one job, sees it through, and reports how it ended."""

import time

from pgaswatch.agent.errands import Errand, NotNowError
from pgaswatch.agent.heartbeat import Heartbeat
from pgaswatch.client import Client, UnreachableError
from pgaswatch.errors import PgaswatchError
from pgaswatch.job_documents import JobResult, LeasedJob, LeaseRequest, Worker
from pgaswatch.progress import also_told_to, say
from pgaswatch.runner.batches import Task
from pgaswatch.runner.station import Station

_SLOWEST_HEARTBEAT = 15.0
# If the server's worker is down, the analysis never comes.
_LONGEST_WAIT_FOR_ANALYSIS = 300.0


class Jobs:
    def __init__(self, station: Station, client: Client, worker: Worker) -> None:
        self._station, self._client, self._worker = station, client, worker

    def attempt(self) -> Task[bool]:
        """Returns whether there was a job."""
        station = self._station
        station.introduce(self._client)
        asking = LeaseRequest(**self._worker.model_dump())
        patience = time.monotonic() + _LONGEST_WAIT_FOR_ANALYSIS
        while True:
            lease = self._client.lease(station.config.project, asking)
            if lease.job or not lease.analysing or time.monotonic() > patience:
                break
            yield True
        if lease.job is None:
            yield from self._cancel_batches(but_not=None)
            return False
        started = time.time()
        yield from self._see_through(lease.job)
        station.tidy(started)
        return True

    def _see_through(self, job: LeasedJob) -> Task[None]:
        station, request = self._station, job.request
        pattern = f"job-{job.key.hex}-*"
        heartbeat = Heartbeat(self._client, job.id, self._worker.agent, station.batches, pattern)
        with also_told_to(heartbeat.note):
            say(f"job {job.id}: {request.kind}")
        try:
            with heartbeat.beating(min(station.config.agent.pause_seconds, _SLOWEST_HEARTBEAT)):
                result = yield from _until_called_off(self._work(job), heartbeat)
        except UnreachableError:
            # The job comes back with a later lease, and its batches are then taken up.
            raise
        except NotNowError as error:
            say(f"job {job.id} waits: {error}")
            heartbeat.report("queued", str(error))
        except (PgaswatchError, OSError) as error:
            say(f"job {job.id} failed: {error}")
            heartbeat.report("failed", str(error))
        else:
            say(f"job {job.id}: {result.summary if result else 'called off'}")
            if result:
                heartbeat.report("done", result=result)

    def _work(self, job: LeasedJob) -> Task[JobResult]:
        errand = Errand.of(job, self._station)
        yield from self._cancel_batches(but_not=errand.rerun.name)
        return (yield from errand.carry_out(self._client))

    def _cancel_batches(self, but_not: str | None) -> Task[None]:
        """Those of a job that is no longer ours must not use up the allocation."""
        batches = self._station.batches
        wanted = {it.path for it in batches.named(f"{but_not}-*")} if but_not else set()
        unwanted = [it for it in batches.unfinished("job-*") if it.path not in wanted]
        for folder in unwanted:
            batches.cancel(folder)
        yield from batches.carry_out(unwanted)


def _until_called_off(work: Task[JobResult], heartbeat: Heartbeat) -> Task[JobResult | None]:
    while not heartbeat.is_called_off:
        try:
            with also_told_to(heartbeat.note):
                is_waiting = next(work)
        except StopIteration as done:
            result: JobResult = done.value
            return None if heartbeat.is_called_off else result
        except PgaswatchError:
            # A batch that was asked to stop has too little to judge by.
            if not heartbeat.is_called_off:
                raise
        else:
            yield is_waiting
    return None
