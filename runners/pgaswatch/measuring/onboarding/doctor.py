"""Tries each step of a night once, at the smallest size. Nothing is uploaded."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from uuid import uuid4

from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.description import SNAPSHOT, missing_libraries
from pgaswatch.batch.suite.placement import are_unbound, describe_hosts, describe_shared_cores
from pgaswatch.client.http import Client
from pgaswatch.documents.runs import Result
from pgaswatch.errors import PgaswatchError, SetupError, describe_os_error
from pgaswatch.measuring.builds.builder import FailedBuild
from pgaswatch.measuring.builds.installations import find_installation
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.onboarding.detect_environment import SUBMIT_COMMANDS
from pgaswatch.measuring.onboarding.noise import describe_accuracy, remedies
from pgaswatch.measuring.scheduling.batches import require_measurements, require_no_setup_errors
from pgaswatch.measuring.scheduling.launches import launches_of
from pgaswatch.measuring.scheduling.planning import Planner
from pgaswatch.measuring.workflows.context import RunnerContext, open_context
from pgaswatch.system.programs import require_program


@dataclass(frozen=True)
class Finding:
    check: str
    passed: bool
    detail: str
    is_doubtful: bool = False


class _DoubtError(Exception):
    """The step works, but its results could mislead."""


def _unless_doubted(summary: str, doubts: Iterable[str | None]) -> str:
    if lines := [*filter(None, doubts)]:
        raise _DoubtError("\n".join([summary, *dict.fromkeys(lines)]))
    return summary


def examine(config: RunnerConfig) -> Iterator[Finding]:
    with open_context(config) as context:
        checks = _Checks(context)
        # Each needs the ones before it.
        history = checks.releases if config.runtime.releases else checks.repository
        for check in (checks.tools, checks.disk, history):
            yield (finding := _finding(check))
            if not finding.passed:
                return
        yield _finding(checks.server)
        yield (finding := _finding(checks.build))
        if finding.passed:
            yield (finding := _finding(checks.launch))
        if finding.passed:
            yield _finding(checks.noise)


def _finding(check: Callable[[], str]) -> Finding:
    try:
        return Finding(check.__name__, True, check())
    except _DoubtError as error:
        return Finding(check.__name__, True, str(error), is_doubtful=True)
    except PgaswatchError as error:
        return Finding(check.__name__, False, str(error))
    except OSError as error:
        return Finding(check.__name__, False, str(describe_os_error(error)))


class _Checks:
    _builds: list[BuiltCommit]
    _results: list[Result]
    _accuracy: Sequence[str] = ()

    def __init__(self, context: RunnerContext) -> None:
        self._context, self._config = context, context.config

    def tools(self) -> str:
        submitter = SUBMIT_COMMANDS.get(self._config.scheduler.kind)
        names = filter(None, [None if self._config.runtime.releases else "git", submitter])
        others = [require_program(name, self._context.env) for name in names]
        return ", ".join(map(str, [*self._context.require_build_tools(), *others]))

    def disk(self) -> str:
        folder = self._context.workspace.builds.parent
        free = shutil.disk_usage(folder).free / 1e9
        if free < 1:
            raise PgaswatchError(f"only {free:.2f} GB are free in {folder}; set work_dir")
        return f"{free:.0f} GB free in {folder}"

    def repository(self) -> str:
        repository = self._context.history
        repository.fetch()
        if since := self._config.agent.since:
            repository.commit(since)
        tip = repository.commit("HEAD")
        return f"{repository.branch} is at {repository.title_of(tip)}"

    def releases(self) -> str:
        prefixes, errors = [], {}
        for release in self._config.runtime.releases:
            try:
                prefix = find_installation(
                    release, self._config.runtime.kind, self._config, self._context.env
                ).prefix
                prefixes.append(f"{release.name} in {prefix}")
            except SetupError as error:
                errors[release.name] = str(error)
        require_no_setup_errors(errors)
        return "\n".join(prefixes)

    def server(self) -> str:
        client = Client.from_environment()
        self._context.upload_graphs(client)
        self._accuracy = [
            describe_accuracy(each)
            for each in client.items(f"/projects/{self._config.project}/accuracy")
            if each["machine"] == self._config.machine
            and each["config"] in (config.config for config in self._config.configs)
        ]
        return f"{client.url} lets the token write to {self._config.project}"

    def build(self) -> str:
        """The branch's newest commit, or every release."""
        context, names = self._context, [release.name for release in self._config.runtime.releases]
        commits = context.history.resolve(names or ["HEAD"])
        self._builds = []
        for commit, build in zip(commits, context.build(commits), strict=True):
            name = context.history.name_of(commit)
            if isinstance(build, FailedBuild):
                raise PgaswatchError(f"{name}: {build.message}")
            if failure := next(
                (program.failure for program in build.all_programs if program.failure), None
            ):
                raise PgaswatchError(f"{name}: {failure}")
            self._builds.append(build)
        doubts = [doubt for build in self._builds for doubt in self._doubts(build)]
        return _unless_doubted("\n".join(map(self._describe, self._builds)), doubts)

    def _doubts(self, build: BuiltCommit) -> Iterator[str]:
        env = {**self._context.build_env, **build.variables}
        program = next((each for each in build.all_programs if isinstance(each, Program)), None)
        if missing := program and missing_libraries(program, env):
            yield f"{', '.join(missing)} cannot be loaded here; set an rpath or LD_LIBRARY_PATH"
        elif self._config.runtime.dependencies and not build.dependencies:
            yield "none of runtime.dependencies was found, so no alert can say if one changed"
        if any(SNAPSHOT in version for version in build.dependencies.values()):
            yield "its GASNet is a snapshot, which may differ at each build; configure a release"

    def _describe(self, build: BuiltCommit) -> str:
        facts = {fact: value for fact, value in build.runtime.items() if fact != "configure"}
        for dependency in self._config.runtime.dependencies:
            facts[dependency.name] = build.dependencies.get(dependency.name, "not found")
        known = ", ".join(f"{fact} {value}" for fact, value in facts.items())
        programs = f"{len(build.programs)} programs on {build.label}"
        return f"{programs} ({known})" if known else programs

    def launch(self) -> str:
        """On two nodes if the config spans nodes, since that is where launchers go wrong."""
        context, wanted = self._context, launches_of(self._config)
        scales = {(launch.nodes, launch.ranks) for launch in wanted}
        nodes, ranks = min((scale for scale in scales if scale[0] > 1), default=max(scales))
        launches = [launch for launch in wanted if (launch.nodes, launch.ranks) == (nodes, ranks)]
        plans = Planner(self._config, context.durations, "smoke").experiments(
            "trial", self._builds, launches, turns=len(self._builds)
        )
        plans[0].order = list(range(len(self._builds)))
        name = f"doctor-{uuid4().hex}"
        with context.batches.cancelled_on_error(name):
            folders = context.batches.create(name, plans)
            outcomes = context.run_batches(folders)
        require_measurements(folders, outcomes)
        self._results = results = [
            result
            for outcome in outcomes
            for each in outcome.measurements
            for result in each.results
        ]
        if faulty := next(
            (result for result in results if result.status not in ("ok", "unsupported")), None
        ):
            raise PgaswatchError(f"{faulty.benchmark} {faulty.variant}: {faulty.message}")
        if cut_short := outcomes[0].cut_short:
            raise PgaswatchError(f"the batch was cut short: {cut_short}")
        records = [record for each in outcomes[0].measurements for record in each.records]
        placed = next((record for record in records if record.hosts), None)
        summary = (
            f"{len(results)} results at ranks={ranks}, "
            f"nodes={len(placed.hosts) if placed else f'{nodes} (planned)'}, "
            f"scheduler={self._config.scheduler.kind}"
        )
        if placed is None:
            return summary
        summary += f"; {describe_hosts(placed.hosts)}; cores: {' | '.join(placed.binding)}"
        unbound = (
            "the ranks are not bound, so two may meet on one core; bind them in suite.launcher"
        )
        return _unless_doubted(
            summary,
            [
                describe_shared_cores(records)
                or (unbound if any(map(are_unbound, records)) else None)
            ],
        )

    def noise(self) -> str:
        lines = [*self._accuracy, *remedies(self._config, self._builds[-1], self._results)]
        return "\n".join(lines) or "nothing is known that would lower it"
