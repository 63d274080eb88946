"""Gives each config's jobs and new commits turns, so that no wait in a queue holds up the rest."""

import platform
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from uuid import uuid4

from pgaswatch.agent.jobs import Jobs
from pgaswatch.agent.nightly import Nightly
from pgaswatch.client import Client
from pgaswatch.disk import write_whole
from pgaswatch.errors import PgaswatchError, describe_os_error
from pgaswatch.job_documents import Worker
from pgaswatch.progress import say
from pgaswatch.runner.batches import Task
from pgaswatch.runner.modules import environment_as, environment_with
from pgaswatch.runner.settings import RunnerConfig
from pgaswatch.runner.station import Station
from pgaswatch.runner.workspace import claim_workspace

_LONGEST_PAUSE_AFTER_FAILURES = 1_800.0


@dataclass
class Lane:
    attempt: Callable[[], Task[bool]]
    station: Station
    environment: dict[str, str]
    task: Task[bool] | None = None
    resting_until: float = 0
    failures: int = 0
    error: PgaswatchError | None = None
    finished_work: bool = False

    def step(self) -> bool:
        """Returns whether it has more to do right now."""
        self.finished_work = False
        if time.monotonic() < self.resting_until:
            return False
        self.task = self.task or self.attempt()
        pause = self.station.config.agent.pause_seconds
        try:
            with environment_as(self.environment):
                return not next(self.task)
        except StopIteration as done:
            self.finished_work, self.failures, self.error = done.value, 0, None
            self._rest(0 if done.value else pause)
        except (PgaswatchError, OSError) as error:
            self.error = error if isinstance(error, PgaswatchError) else describe_os_error(error)
            self._rest(min(pause * 2 ** min(self.failures, 30), _LONGEST_PAUSE_AFTER_FAILURES))
            self.failures += 1
        return self.finished_work

    def _rest(self, seconds: float) -> None:
        self.task, self.resting_until = None, time.monotonic() + seconds


def run_agent(configs: Sequence[RunnerConfig], *, once: bool) -> None:
    client = Client.from_environment()
    with ExitStack() as workspaces:
        lanes = [lane for config in configs for lane in _lanes(config, client, workspaces)]
        _run_once(lanes) if once else _run_for_ever(lanes)


def _run_for_ever(lanes: list[Lane]) -> None:
    while True:
        failures = [lane.failures for lane in lanes]
        _take_turns(lanes)
        for lane, earlier in zip(lanes, failures, strict=True):
            if lane.failures > earlier:
                seconds = lane.resting_until - time.monotonic()
                say(f"{lane.station.config.config}: {lane.error}; next try in {seconds:.0f} s")


def _run_once(lanes: list[Lane]) -> None:
    """Until no lane finds work after the last work that any has done: an upload may bring a job."""
    active = list(lanes)
    while active:
        _take_turns(active)
        if any(lane.finished_work for lane in active):
            active = [lane for lane in lanes if not lane.error]
            for lane in active:
                lane.resting_until = 0
        else:
            active = [lane for lane in active if lane.task]
    errors = {str(lane.error): lane.error for lane in lanes if lane.error}
    for message in list(errors)[:-1]:
        say(message)
    if errors:
        raise errors.popitem()[1]


def _take_turns(lanes: Sequence[Lane]) -> None:
    is_busy = [lane.step() for lane in lanes]
    if not any(is_busy):
        time.sleep(min(lane.station.nap_seconds for lane in lanes))


def _lanes(config: RunnerConfig, client: Client, workspaces: ExitStack) -> Iterator[Lane]:
    environment = environment_with(config.scheduler.modules)
    station = Station(config, workspaces.enter_context(claim_workspace(config)))
    name = station.workspace.agent_name
    if not name.exists():
        write_whole(name, f"{platform.node()[:100]}-{uuid4().hex[:8]}")
    worker = Worker(machine=config.machine, config=config.config, agent=name.read_text())
    # Jobs first: somebody is waiting for them.
    yield Lane(Jobs(station, client, worker).attempt, station, environment)
    yield Lane(Nightly(station, client, worker).attempt, station, environment)
