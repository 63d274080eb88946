"""The timings of the newest commits here, against which a batch judges its own."""

from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, JsonValue, ValidationError

from pgaswatch.batch.adaptive import MOST_LAUNCHES
from pgaswatch.batch.outcome import BatchOutcome
from pgaswatch.batch.plan import Launch, Plan
from pgaswatch.measuring.config.fingerprint import digest
from pgaswatch.statistics.experiments.further_launches import Timings, timings_of
from pgaswatch.system.disk import write_atomically

KEPT_COMMITS = 30


class _MeasuredCommit(BaseModel):
    committed_at: datetime
    launches: list[Timings] = []


class _Baseline(BaseModel):
    settings: dict[str, JsonValue]
    commits: dict[str, _MeasuredCommit] = {}
    """By hash, oldest first."""


class Baselines:
    """A file for each launch. Losing one only costs some launches."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def before(self, plan: Plan) -> list[list[list[Timings]]]:
        """For each of the plan's launches, the commits that it does not measure itself."""
        own = {build.commit.hash for build in plan.builds if not build.is_anchor}
        return [
            [
                commit.launches
                for name, commit in self._read(plan, launch).commits.items()
                if name not in own
            ]
            for launch in plan.launches
        ]

    def learn(self, plan: Plan, outcome: BatchOutcome) -> None:
        if plan.baseline_branch is None:
            return
        measured: dict[int, dict[str, _MeasuredCommit]] = {}
        # In the order of the builds, which decides among commits of the same second.
        for each in sorted(outcome.measurements, key=lambda each: each.launching.build):
            build = plan.builds[each.launching.build]
            if each.is_whole and build.branch == plan.baseline_branch:
                commits = measured.setdefault(each.launching.launch, {})
                commit = _MeasuredCommit(committed_at=build.commit.committed_at)
                commits.setdefault(build.commit.hash, commit).launches.append(
                    timings_of(each.results)
                )
        anchors = {build.commit.hash for build in plan.builds if build.is_anchor}
        self._folder.mkdir(exist_ok=True)
        for index, commits in measured.items():
            baseline = self._read(plan, plan.launches[index])
            for name in anchors & commits.keys() & baseline.commits.keys():
                both = baseline.commits[name].launches + commits[name].launches
                commits[name].launches = both[-2 * MOST_LAUNCHES :]
            others = [pair for pair in baseline.commits.items() if pair[0] not in commits]
            oldest_first = sorted(
                [*others, *commits.items()], key=lambda pair: pair[1].committed_at
            )
            baseline.commits = dict(oldest_first[-KEPT_COMMITS:])
            write_atomically(self._file(plan.launches[index]), baseline.model_dump_json())

    def _read(self, plan: Plan, launch: Launch) -> _Baseline:
        """Empty if the settings have changed, since they may move any timing."""
        empty = _Baseline(settings=plan.facts_of(launch.config))
        try:
            stored = _Baseline.model_validate_json(self._file(launch).read_bytes())
        except (FileNotFoundError, ValidationError):
            return empty
        return stored if stored.settings == empty.settings else empty

    def _file(self, launch: Launch) -> Path:
        name = digest(launch.qualified_program, launch.variants, launch.ranks, launch.nodes)
        return self._folder / f"{name}.json"
