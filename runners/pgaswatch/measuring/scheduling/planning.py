"""Packs launches into as few allocations as their node counts and the queue's limit allow."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pgaswatch.batch.adaptive import MOST_LAUNCHES
from pgaswatch.batch.plan import BuiltCommit, Launch, Plan, Purpose, Setting
from pgaswatch.batch.suite.build import Program
from pgaswatch.documents.sizes import Size
from pgaswatch.measuring.config.fingerprint import fingerprint
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.scheduling.baselines import Baselines
from pgaswatch.measuring.scheduling.durations import Durations
from pgaswatch.measuring.scheduling.launches import with_cores
from pgaswatch.statistics.constants import USUAL_LAUNCHES
from pgaswatch.statistics.experiments.count_verdicts import FEWEST_COUNT_ROUNDS
from pgaswatch.statistics.experiments.further_launches import COMMITS_TO_ADAPT

# The share of the queue's time limit to plan for. The rest allows for slower commits.
_FILLED_SHARE = 0.7


@dataclass(frozen=True)
class Planner:
    config: RunnerConfig
    durations: Durations
    size: Size
    node_hours: float | None = None
    """The most that the plans of one call may spend together."""

    def measurements(
        self,
        builds: Sequence[BuiltCommit],
        launches: Sequence[Launch],
        controls: Mapping[str, Program],
    ) -> list[Plan]:
        """Each round shuffles the commits, so that a slow period does not look like a step."""
        plans = []
        for group in self._groups(launches, 1):
            rounds = min(self._rounds, FEWEST_COUNT_ROUNDS) if group[0].counts else self._rounds
            order = shuffled_rounds(len(builds), rounds)
            seconds = self.durations.seconds(group, self.size)
            turns = max(int(min(self._room / max(seconds, 1e-3), len(order))), 1)
            for start in range(0, len(order), turns):
                plan = self._plan("sweep", builds, group, len(order[start : start + turns]))
                plan.order, plan.controls = order[start : start + turns], dict(controls)
                plans.append(plan)
        return self._limited(plans)

    def adaptive_measurements(
        self,
        builds: Sequence[BuiltCommit],
        launches: Sequence[Launch],
        controls: Mapping[str, Program],
        baselines: Baselines,
        branch: str,
    ) -> list[Plan]:
        """Like `measurements`, but a batch with enough history chooses its later launches."""
        plans = []
        # Claims and controls compare the launches of one benchmark, so these share a job.
        for group in self._groups(launches, self._rounds * len(builds), whole_benchmarks=True):
            parts = self.measurements(builds, group, controls)
            for plan in (plan for plan in parts if not plan.counts):
                plan.baseline_branch = branch
                earlier = baselines.before(plan)
                # Rounds that are split over several jobs cannot see each other's timings.
                has_history = any(earlier) or len(builds) >= COMMITS_TO_ADAPT
                if len(parts) == 1 and has_history:
                    plan.baselines = earlier
                    plan.order = shuffled_rounds(len(builds), MOST_LAUNCHES)
            plans += parts
        return self._limited(plans)

    def fixed_measurements(
        self,
        builds: Sequence[BuiltCommit],
        launches: Sequence[Launch],
        controls: Mapping[str, Program],
        baselines: Baselines,
        branch: str,
    ) -> list[Plan]:
        """Like `measurements`, but the timings decide how often an anchor is launched."""
        plans = self.measurements(builds, launches, controls)
        has_anchors = any(build.is_anchor for build in builds)
        for plan in (plan for plan in plans if not plan.counts):
            plan.baseline_branch = branch
            if has_anchors and len(plan.order) == self._rounds * len(builds):
                plan.baselines, plan.fixed_rounds = baselines.before(plan), self._rounds
                plan.order = shuffled_rounds(len(builds), max(self._rounds, USUAL_LAUNCHES))
        return plans

    def experiments(
        self,
        purpose: Purpose,
        builds: Sequence[BuiltCommit],
        launches: Sequence[Launch],
        turns: int,
    ) -> list[Plan]:
        """`turns` is how often each launch is expected to run, over all commits."""
        can_split = purpose in ("compare", "rank")
        groups = self._groups(launches, turns) if can_split else [list(launches)]
        return self._limited([self._plan(purpose, builds, group, turns) for group in groups])

    @property
    def _rounds(self) -> int:
        return self.config.suite.rounds

    @property
    def _queue_limit(self) -> float:
        scheduler = self.config.scheduler
        return float("inf") if scheduler.kind == "local" else scheduler.max_minutes * 60

    @property
    def _room(self) -> float:
        return self._queue_limit * _FILLED_SHARE

    def _groups(
        self, launches: Sequence[Launch], turns: int, *, whole_benchmarks: bool = False
    ) -> Iterator[list[Launch]]:
        for shape in sorted(set(map(_allocation_shape, launches))):
            units: dict[str | int, list[Launch]] = {}
            for index, launch in enumerate(launches):
                if _allocation_shape(launch) == shape:
                    units.setdefault(launch.benchmark if whole_benchmarks else index, []).append(
                        launch
                    )
            group: list[Launch] = []
            for unit in units.values():
                if group and turns * self.durations.seconds(group + unit, self.size) > self._room:
                    yield group
                    group = []
                group += unit
            yield group

    def _plan(
        self, purpose: Purpose, builds: Sequence[BuiltCommit], launches: list[Launch], turns: int
    ) -> Plan:
        by_config = self.config.configs if self.config.settings else []
        return Plan(
            purpose=purpose,
            builds=list(builds),
            launches=launches,
            seed=random.randrange(1, 2**28),
            size=self.size,
            variables=self.config.environment,
            launch_timeout=self.config.suite.launch_seconds,
            start_timeout=self.config.suite.start_timeout,
            settings={**fingerprint(self.config), "size": self.size},
            by_config={each.config: self._setting(each) for each in by_config},
            expected_seconds=turns * self.durations.seconds(launches, self.size),
            limit_seconds=None,
        )

    def _setting(self, config: RunnerConfig) -> Setting:
        return Setting(
            variables=config.environment,
            facts={**fingerprint(config), "size": self.size},
            launcher=config.suite.launcher and with_cores(config.suite.launcher, config),
        )

    def _limited(self, plans: list[Plan]) -> list[Plan]:
        expected = sum(plan.expected_node_hours for plan in plans)
        for plan in plans:
            limits = []
            if self.config.scheduler.kind != "local":
                # A short request starts sooner. This leaves room for noise, and for two hangs.
                slack = 3 if plan.purpose == "sweep" else 6
                ample = slack * plan.expected_seconds + 2 * plan.launch_timeout
                limits += [self._queue_limit, ample]
            if self.node_hours is not None:
                limits.append(plan.expected_seconds * self.node_hours / max(expected, 1e-9))
            plan.limit_seconds = max(min(limits), 0.001) if limits else None
        return plans


def shuffled_rounds(builds: int, rounds: int) -> list[int]:
    return [build for _ in range(rounds) for build in random.sample(range(builds), builds)]


def _allocation_shape(launch: Launch) -> tuple[int, int, bool]:
    """A launcher fills each node's slots in turn, so with spare slots it would use fewer nodes."""
    return launch.nodes, launch.ranks_per_node if launch.nodes > 1 else 0, launch.counts
