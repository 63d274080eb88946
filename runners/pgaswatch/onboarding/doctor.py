"""Tries each step of a night once, at the smallest size. Nothing is uploaded."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from uuid import uuid4

from pgaswatch.batch.plan import Subject
from pgaswatch.client import Client
from pgaswatch.errors import PgaswatchError, SetupError, describe_os_error
from pgaswatch.onboarding.survey import SUBMIT_COMMANDS
from pgaswatch.programs import require_program
from pgaswatch.runner.batches import require_measurements, require_no_setup_errors
from pgaswatch.runner.builds import FailedBuild
from pgaswatch.runner.installations import find_installation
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
        history = checks.releases if config.runtime.releases else checks.repository
        for check in (checks.tools, checks.disk, history):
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
    _subjects: list[Subject]

    def __init__(self, station: Station) -> None:
        self._station, self._config = station, station.config

    def tools(self) -> str:
        submitter = SUBMIT_COMMANDS.get(self._config.scheduler.kind)
        names = filter(None, [None if self._config.runtime.releases else "git", submitter])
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
        repository = self._station.history
        repository.fetch()
        if since := self._config.agent.since:
            repository.commit(since)
        tip = repository.commit("HEAD")
        return f"{repository.branch} is at {repository.title_of(tip)}"

    def releases(self) -> str:
        prefixes, errors = [], {}
        for release in self._config.runtime.releases:
            try:
                prefix = find_installation(release, self._config.runtime.kind, self._config).prefix
                prefixes.append(f"{release.name} in {prefix}")
            except SetupError as error:
                errors[release.name] = str(error)
        require_no_setup_errors(errors)
        return "\n".join(prefixes)

    def server(self) -> str:
        client = Client.from_environment()
        self._station.announce(client)
        return f"{client.address} lets the token write to {self._config.project}"

    def build(self) -> str:
        """The branch's newest commit, or every release."""
        station, names = self._station, [release.name for release in self._config.runtime.releases]
        commits = station.history.resolve(names or ["HEAD"])
        self._subjects = []
        for commit, build in zip(commits, station.finish(station.build(commits)), strict=True):
            name = station.history.name_of(commit)
            if isinstance(build, FailedBuild):
                raise PgaswatchError(f"{name}: {build.message}")
            if failure := next((it.failure for it in build.programs.values() if it.failure), None):
                raise PgaswatchError(f"{name}: {failure}")
            self._subjects.append(build)
        return "\n".join(map(self._describe, self._subjects))

    def _describe(self, subject: Subject) -> str:
        facts = {fact: value for fact, value in subject.runtime.items() if fact != "configure"}
        for dependency in self._config.runtime.dependencies:
            facts[dependency.name] = subject.dependencies.get(dependency.name, "not found")
        known = ", ".join(f"{fact} {value}" for fact, value in facts.items())
        programs = f"{len(subject.programs)} programs on {subject.label}"
        return f"{programs} ({known})" if known else programs

    def launch(self) -> str:
        """On two nodes if the config spans nodes, since that is where launchers go wrong."""
        station, wanted = self._station, launches_of(self._config)
        across = [it.ranks for it in wanted if it.nodes > 1]
        ranks = min(across) if across else max(it.ranks for it in wanted)
        launches = [it for it in wanted if it.ranks == ranks]
        plans = Planner(self._config, station.durations, "smoke").experiments(
            "trial", self._subjects, launches, turns=len(self._subjects)
        )
        plans[0].order = list(range(len(self._subjects)))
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
