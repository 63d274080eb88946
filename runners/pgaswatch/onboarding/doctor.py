"""Tries each step of a night once, at the smallest size. Nothing is uploaded."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from uuid import uuid4

from pgaswatch.batch.plan import Subject
from pgaswatch.client import Client
from pgaswatch.errors import PgaswatchError, describe_os_error
from pgaswatch.onboarding.survey import SUBMIT_COMMANDS
from pgaswatch.programs import require_program
from pgaswatch.runner.batches import require_measurements
from pgaswatch.runner.builds import FailedBuild
from pgaswatch.runner.launches import launches_of
from pgaswatch.runner.planning import Planner
from pgaswatch.runner.settings import RunnerConfig
from pgaswatch.runner.station import Station, open_station


@dataclass(frozen=True)
class Finding:
    check: str
    passed: bool
    detail: str


def examine(config: RunnerConfig) -> Iterator[Finding]:
    with open_station(config) as station:
        checks = _Checks(station)
        # Each needs the ones before it.
        for check in (checks.tools, checks.disk, checks.repository):
            yield (finding := _finding(check))
            if not finding.passed:
                return
        yield _finding(checks.server)
        yield (finding := _finding(checks.build))
        if finding.passed:
            yield _finding(checks.launch)


def _finding(check: Callable[[], str]) -> Finding:
    try:
        return Finding(check.__name__, True, check())
    except PgaswatchError as error:
        return Finding(check.__name__, False, str(error))
    except OSError as error:
        return Finding(check.__name__, False, str(describe_os_error(error)))


class _Checks:
    _subject: Subject

    def __init__(self, station: Station) -> None:
        self._station, self._config = station, station.config

    def tools(self) -> str:
        submitter = SUBMIT_COMMANDS.get(self._config.scheduler.kind)
        names = filter(None, ["git", submitter])
        return ", ".join(
            map(str, [*self._station.require_build_tools(), *map(require_program, names)])
        )

    def disk(self) -> str:
        folder = self._station.workspace.builds.parent
        free = shutil.disk_usage(folder).free / 1e9
        if free < 1:
            raise PgaswatchError(f"only {free:.2f} GB are free in {folder}; set work_dir")
        return f"{free:.0f} GB free in {folder}"

    def repository(self) -> str:
        repository = self._station.repository
        repository.fetch()
        if since := self._config.agent.since:
            repository.commit(since)
        tip = repository.commit("HEAD")
        return f"{repository.branch} is at {tip.hash[:7]} {tip.subject}"

    def server(self) -> str:
        client = Client.from_environment()
        self._station.announce(client)
        return f"{client.address} lets the token write to {self._config.project}"

    def build(self) -> str:
        station = self._station
        [build] = station.finish(station.build([station.repository.commit("HEAD")]))
        if isinstance(build, FailedBuild):
            raise PgaswatchError(build.message)
        if failure := next((it.failure for it in build.programs.values() if it.failure), None):
            raise PgaswatchError(failure)
        self._subject = build
        return f"the runtime and {len(build.programs)} programs"

    def launch(self) -> str:
        """On two nodes if the config spans nodes, since that is where launchers go wrong."""
        station, wanted = self._station, launches_of(self._config)
        across = [it.ranks for it in wanted if it.nodes > 1]
        ranks = min(across) if across else max(it.ranks for it in wanted)
        launches = [it for it in wanted if it.ranks == ranks]
        plans = Planner(self._config, station.durations, "smoke").experiments(
            "trial", [self._subject], launches, turns=1
        )
        name = f"doctor-{uuid4().hex}"
        with station.batches.cancelled_on_error(name):
            folders = station.batches.create(name, plans)
            outcomes = station.finish(station.batches.carry_out(folders))
        require_measurements(folders, outcomes)
        results = [
            it for outcome in outcomes for each in outcome.measurements for it in each.results
        ]
        if faulty := next((it for it in results if it.status not in ("ok", "unsupported")), None):
            raise PgaswatchError(f"{faulty.benchmark} {faulty.variant}: {faulty.message}")
        if cut_short := outcomes[0].cut_short:
            raise PgaswatchError(f"the batch was cut short: {cut_short}")
        return (
            f"{len(results)} results at ranks={ranks}, nodes={plans[0].nodes}, "
            f"scheduler={self._config.scheduler.kind}"
        )
