"""Measures commits for the history: every launch of each, a few times, into the spool."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timezone
from itertools import product
from uuid import uuid4

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.plan import BuiltCommit, Launch, Plan
from pgaswatch.batch.suite.build import Program
from pgaswatch.documents.runs import Commit, Run
from pgaswatch.documents.sizes import Size
from pgaswatch.measuring.builds.builder import FailedBuild, failure_of
from pgaswatch.measuring.config.fingerprint import digest, fingerprint
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.history.releases import ReleaseList
from pgaswatch.measuring.history.repository import Repository
from pgaswatch.measuring.scheduling.baselines import Baselines
from pgaswatch.measuring.scheduling.batches import (
    MEASUREMENT_GROUP,
    require_measurements,
    setup_errors,
)
from pgaswatch.measuring.scheduling.launches import (
    control_launches_of,
    control_wrapper,
    launches_of,
)
from pgaswatch.measuring.scheduling.ledger import Choice
from pgaswatch.measuring.scheduling.planning import Planner
from pgaswatch.measuring.scheduling.runs import runs_of, same_code_run, unbuilt_run
from pgaswatch.measuring.workflows.context import RunnerContext
from pgaswatch.measuring.workflows.selection import as_configured
from pgaswatch.system.text.progress import log


@dataclass(frozen=True)
class MeasurementRequest:
    launches: Sequence[Launch]
    """Including the controls."""
    name: str
    size: Size
    node_hours: float | None = None
    """The most that it may spend."""
    is_adaptive: bool = False
    """Whether the timings decide how often each launch is repeated."""
    is_everything: bool = False
    """Whether it has all the config's launches, and can so stand for commits with its code."""

    @classmethod
    def of_everything(
        cls, context: RunnerContext, node_hours: float | None = None
    ) -> "MeasurementRequest":
        config = context.config
        name = f"{MEASUREMENT_GROUP}-{datetime.now(timezone.utc):%Y%m%dT%H%M%S}-{uuid4().hex[:6]}"
        launches = [*launches_of(config), *control_launches_of(config, context.env)]
        # Installed releases are few and far apart, so earlier ones say little about the next.
        is_adaptive = config.suite.launches == "adaptive" and not config.runtime.releases
        return cls(
            as_configured(launches, config), name, config.suite.size, node_hours, is_adaptive, True
        )

    def plans(
        self, context: RunnerContext, builds: Sequence[BuiltCommit], controls: Mapping[str, Program]
    ) -> list[Plan]:
        planner = Planner(context.config, context.durations, self.size, self.node_hours)
        launches = [each for each in self.launches if any(build.takes(each) for build in builds)]
        if not self.is_everything or context.config.runtime.releases:
            return planner.measurements(builds, launches, controls)
        baselines, branch = Baselines(context.workspace.baselines), context.history.branch
        plan = planner.adaptive_measurements if self.is_adaptive else planner.fixed_measurements
        return plan(builds, launches, controls, baselines, branch)

    def setups(self, config: RunnerConfig) -> dict[str, str]:
        """For each benchmark, a digest of how it is launched."""
        launches = defaultdict(list)
        for launch in self.launches:
            launches[launch.benchmark].append(launch.model_dump())
        facts = [fingerprint(each) for each in config.configs]
        return {name: digest(facts, own) for name, own in launches.items()}

    def node_hours_a_commit(self, context: RunnerContext) -> float:
        """At most, if it is adaptive."""
        return context.config.suite.rounds * context.durations.node_hours(self.launches, self.size)


@dataclass
class Measured:
    runs: list[Run] = field(default_factory=list)
    setup_errors: dict[str, str] = field(default_factory=dict)
    """By release. The caller raises them, once the other releases' runs are uploaded."""
    is_whole: bool = True


def measure_commits(
    context: RunnerContext, commits: Sequence[Commit], wanted: MeasurementRequest
) -> Measured:
    """If batches of that name exist, it resumes them."""
    if folders := context.batches.named(wanted.name):
        return finish_batches(context, folders)
    unbuilt, launchable = Measured(), []
    for commit, build in zip(commits, _build(context, commits, wanted), strict=True):
        if isinstance(build, BuiltCommit) and build.can_launch:
            launchable.append(build)
        elif isinstance(context.history, ReleaseList):
            unbuilt.setup_errors[commit.subject] = failure_of(build) or ""
        else:
            for config in context.config.configs:
                unbuilt.runs.append(_unbuilt(context, config, commit, build, wanted.launches))
                context.spool.save(unbuilt.runs[-1])
    if isinstance(context.history, Repository) and wanted.is_everything:
        launched = _measure_what_is_new(context, context.history, launchable, wanted)
    else:
        launched = finish_batches(context, _create_batches(context, launchable, wanted))
    return Measured(unbuilt.runs + launched.runs, unbuilt.setup_errors | launched.setup_errors)


def _build(
    context: RunnerContext, commits: Sequence[Commit], wanted: MeasurementRequest
) -> list[BuiltCommit | FailedBuild]:
    only_counts = all(launch.counts for launch in wanted.launches)
    return context.build(commits, context.builder.for_counting() if only_counts else None)


def _measure_what_is_new(
    context: RunnerContext,
    repository: Repository,
    builds: Sequence[BuiltCommit],
    wanted: MeasurementRequest,
) -> Measured:
    config, setups = context.config, wanted.setups(context.config)
    skips = config.suite.skip_same_code
    choice = context.ledger.choose(builds, setups, repository.line_through, skips=skips)
    for build in (build for build in choice.new if build.left_out):
        what = f" of {', '.join(build.left_out)}" if len(build.left_out) < len(setups) else ""
        log(f"{build.label} has the same code{what} as its neighbour, which is not launched twice")
    new = [build for build in choice.new if len(build.left_out) < len(setups)]
    anchors = _anchors(context, choice, wanted)
    measured = finish_batches(context, _create_batches(context, [*anchors, *new], wanted))
    for build, each in product((build for build in choice.new if build.left_out), config.configs):
        measured.runs.append(same_code_run(each, build))
        context.spool.save(measured.runs[-1])
    context.ledger.learn(choice, measured.runs, measured.is_whole)
    return measured


def _anchors(
    context: RunnerContext, choice: Choice, wanted: MeasurementRequest
) -> list[BuiltCommit]:
    benchmarks = {launch.benchmark for launch in wanted.launches}
    commits = [context.history.commit(commit) for commit in choice.anchors]
    if commits:
        log("as the measured neighbours of what is new, which are launched where it seems to move:")
    return [
        build.model_copy(update={"is_anchor": True, "left_out": sorted(benchmarks - own)})
        for build, own in zip(
            _build(context, commits, wanted), choice.anchors.values(), strict=True
        )
        if isinstance(build, BuiltCommit) and build.can_launch
    ]


def finish_batches(context: RunnerContext, folders: Sequence[BatchFolder]) -> Measured:
    outcomes = context.run_batches(folders)
    if not (errors := setup_errors(folders, outcomes)):
        require_measurements(folders, outcomes)
    runs = [
        run
        for folder, outcome in zip(folders, outcomes, strict=True)
        for run in runs_of(context.config, folder.plan, outcome)
    ]
    return Measured(runs, errors, not any(outcome.cut_short for outcome in outcomes))


def _create_batches(
    context: RunnerContext, launchable: list[BuiltCommit], wanted: MeasurementRequest
) -> list[BatchFolder]:
    if not launchable:
        return []
    config = context.config
    wrapper = (
        control_wrapper(config, context.env)
        if any(launch.control for launch in wanted.launches)
        else None
    )
    controls = context.builder.build_controls(wrapper) if wrapper else {}
    plans = wanted.plans(context, launchable, controls)
    for plan in (plan for plan in plans if plan.counts):
        builds = (context.builder.for_counting().build(build.commit) for build in launchable)
        plan.builds = [
            _with_programs(usual, build) if isinstance(build, BuiltCommit) else usual
            for build, usual in zip(builds, launchable, strict=True)
        ]
    return context.batches.create(wanted.name, plans)


def _with_programs(usual: BuiltCommit, other: BuiltCommit) -> BuiltCommit:
    each = {name: _with_programs(own, other.under(name)) for name, own in usual.by_config.items()}
    return usual.model_copy(update={"programs": other.programs, "by_config": each})


def _unbuilt(
    context: RunnerContext,
    config: RunnerConfig,
    commit: Commit,
    build: BuiltCommit | FailedBuild,
    launches: Sequence[Launch],
) -> Run:
    failures = [
        (
            launch,
            build.message
            if isinstance(build, FailedBuild)
            else build.under(launch.config).programs[launch.program].failure,
        )
        for launch in [launch for launch in launches if not launch.counts] or launches
        if not launch.control and launch.config in (None, config.config)
    ]
    branch = context.history.branch_of(commit)
    return unbuilt_run(config, commit, branch, [(launch, why or "") for launch, why in failures])
