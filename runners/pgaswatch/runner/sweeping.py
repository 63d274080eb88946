"""Measures commits for the record: every launch of each, a few times, into the spool."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timezone
from uuid import uuid4

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.plan import Launch, Subject
from pgaswatch.documents import Commit, Run
from pgaswatch.runner.batches import Task, require_measurements, setup_errors
from pgaswatch.runner.builds import FailedBuild, failure_of
from pgaswatch.runner.launches import control_launches_of, control_wrapper, launches_of
from pgaswatch.runner.planning import Planner
from pgaswatch.runner.releases import ReleaseList
from pgaswatch.runner.runs import runs_of, unbuilt_run
from pgaswatch.runner.settings import RunnerConfig
from pgaswatch.runner.station import Station
from pgaswatch.suite.runtimes import Size


@dataclass(frozen=True)
class Sweep:
    launches: Sequence[Launch]
    """The controls' too."""
    name: str
    size: Size
    node_hours: float | None = None
    """The most that it may spend."""

    @classmethod
    def of_everything(cls, config: RunnerConfig, node_hours: float | None = None) -> "Sweep":
        name = f"sweep-{datetime.now(timezone.utc):%Y%m%dT%H%M%S}-{uuid4().hex[:6]}"
        launches = [*launches_of(config), *control_launches_of(config)]
        return cls(launches, name, config.suite.size, node_hours)

    def node_hours_a_commit(self, station: Station) -> float:
        return station.config.suite.launches * station.durations.node_hours(
            self.launches, self.size
        )


@dataclass
class Measured:
    runs: list[Run] = field(default_factory=list)
    setup_errors: dict[str, str] = field(default_factory=dict)
    """By release. The caller raises them, once the other releases' runs are uploaded."""


def sweep(station: Station, commits: Sequence[Commit], wanted: Sweep) -> Task[Measured]:
    """If batches of that name exist, it takes them up where they are."""
    unbuilt = Measured()
    if not (folders := station.batches.named(wanted.name)):
        builds = yield from station.build(commits)
        subjects = []
        for commit, build in zip(commits, builds, strict=True):
            if isinstance(build, Subject) and build.can_launch:
                subjects.append(build)
            elif isinstance(station.history, ReleaseList):
                unbuilt.setup_errors[commit.subject] = failure_of(build) or ""
            else:
                unbuilt.runs.append(_unbuilt(station, commit, build, wanted.launches))
                station.spool.save(unbuilt.runs[-1])
        folders = _create_batches(station, subjects, wanted) if subjects else []
    launched = yield from finish_sweeps(station, folders)
    return Measured(unbuilt.runs + launched.runs, unbuilt.setup_errors | launched.setup_errors)


def finish_sweeps(station: Station, folders: Sequence[BatchFolder]) -> Task[Measured]:
    outcomes = yield from station.batches.carry_out(folders)
    if not (errors := setup_errors(folders, outcomes)):
        require_measurements(folders, outcomes)
    runs = [
        run
        for folder, outcome in zip(folders, outcomes, strict=True)
        for run in runs_of(station.config, folder.plan, outcome)
    ]
    return Measured(runs, errors)


def _create_batches(station: Station, subjects: list[Subject], wanted: Sweep) -> list[BatchFolder]:
    config = station.config
    wrapper = control_wrapper(config) if any(it.control for it in wanted.launches) else None
    controls = station.builder.build_controls(wrapper) if wrapper else {}
    planner = Planner(config, station.durations, wanted.size, wanted.node_hours)
    return station.batches.create(wanted.name, planner.sweep(subjects, wanted.launches, controls))


def _unbuilt(
    station: Station, commit: Commit, build: Subject | FailedBuild, launches: Sequence[Launch]
) -> Run:
    failures = [
        (
            it,
            build.message if isinstance(build, FailedBuild) else build.programs[it.program].failure,
        )
        for it in launches
        if not it.control
    ]
    branch = station.history.branch_of(commit)
    return unbuilt_run(station.config, commit, branch, [(it, why or "") for it, why in failures])
