"""Launches everything once, and then again only where a verdict is open."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator

from pgaswatch.batch.experiments import Report, Take
from pgaswatch.batch.plan import Plan
from pgaswatch.documents.runs import Result
from pgaswatch.statistics.constants import (
    ALERT_LOG_ODDS,
    PRIOR_LOG_ODDS,
    SPARE_ROUNDS,
    USUAL_LAUNCHES,
)
from pgaswatch.statistics.experiments.further_launches import (
    Timings,
    evidence_of_change,
    timings_of,
)
from pgaswatch.statistics.experiments.samples_by_series import Step

MOST_LAUNCHES = 2 * USUAL_LAUNCHES


def run_adaptively(
    plan: Plan, take: Take, report: Report, clock: Callable[[], float] = time.monotonic
) -> None:
    choice, commits = _Choice(plan), len(plan.builds)
    chosen = set(choice.everything())
    for turn, build in enumerate(plan.order):
        if turn and turn % commits == 0:
            chosen = choice.next_round()
        results: list[Result] = []
        steps = [step for step in choice.of_build(build) if step in chosen]
        for step in steps:
            started = clock()
            fresh = take(turn, step, plan.launches[step.launch])
            choice.record(step, fresh, clock() - started)
            results += fresh
        if steps:
            title = f"[round {turn // commits + 1}] {plan.builds[build].label}"
            report(f"{title} ({len(steps)} of {len(plan.launches)} launches)", results)


class _Choice:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._timings: defaultdict[Step, list[Timings]] = defaultdict(list)
        self._seconds: defaultdict[Step, list[float]] = defaultdict(list)
        self._odds: dict[Step, float | None] = {}
        # A launch may cost more than the spare time. It then gets its turn in some batches.
        self._rounding = random.random()

    def everything(self) -> Iterator[Step]:
        for build in range(len(self._plan.builds)):
            yield from self.of_build(build)

    def of_build(self, build: int) -> list[Step]:
        return [Step(build, launch) for launch in range(len(self._plan.launches))]

    def record(self, step: Step, results: list[Result], seconds: float) -> None:
        self._timings[step].append(timings_of(results))
        self._seconds[step].append(seconds)
        for build in range(step.build, len(self._plan.builds)):
            self._odds.pop(Step(build, step.launch), None)

    def next_round(self) -> set[Step]:
        odds = {step: self._odds_of(step) for step in self.everything()}
        chosen = {step for step in odds if odds[step] is None and self._has_few(step)}
        known = {step: value for step, value in odds.items() if value is not None}
        spent, a_round = self._spent(), self._cost(set(odds))
        for step in sorted(known, key=lambda step: -known[step]):
            if known[step] > PRIOR_LOG_ODDS + ALERT_LOG_ODDS:
                wanted = self._with_controls({step, *self._neighbours(step)}) - chosen
                counted, rounds = 1.0, float(USUAL_LAUNCHES)
            # Its launches have not spoken against a step, so it is too noisy to tell.
            elif known[step] > PRIOR_LOG_ODDS - 1 and self._has_few(step):
                wanted = self._with_controls({step}) - chosen
                counted, rounds = self._rounding, 1 + SPARE_ROUNDS
            else:
                continue
            needed = spent + self._cost(chosen) + counted * self._cost(wanted)
            if needed <= rounds * a_round or math.isclose(needed, rounds * a_round):
                chosen |= wanted
        return chosen

    def _odds_of(self, step: Step) -> float | None:
        if step not in self._odds:
            plan = self._plan
            on_branch = [
                build
                for build in range(step.build + 1)
                if plan.builds[build].branch == plan.baseline_branch
            ]
            own = [self._timings[Step(build, step.launch)] for build in on_branch]
            history = [*plan.baselines[step.launch], *own]
            self._odds[step] = evidence_of_change(history) if step.build in on_branch else None
        return self._odds[step]

    def _neighbours(self, step: Step) -> Iterator[Step]:
        """The server compares neighbours within a batch only if both were launched again."""
        for build in (step.build - 1, step.build + 1):
            neighbour = Step(build, step.launch)
            if 0 <= build < len(self._plan.builds) and self._has_few(neighbour):
                yield neighbour

    def _with_controls(self, steps: set[Step]) -> set[Step]:
        """A control with fewer launches could miss a change of the machine, and blame a commit."""
        launches = self._plan.launches
        return steps | {
            Step(step.build, index)
            for step in steps
            for index, launch in enumerate(launches)
            if launch.control
            and (launch.benchmark, launch.ranks)
            == (launches[step.launch].benchmark, launches[step.launch].ranks)
        }

    def _has_few(self, step: Step) -> bool:
        return len(self._seconds[step]) < USUAL_LAUNCHES

    def _cost(self, steps: set[Step]) -> float:
        return sum(self._seconds[step][0] for step in steps)

    def _spent(self) -> float:
        """At each launch's first time, so that a slow repeat does not cost another its turn."""
        return sum(seconds[0] * len(seconds) for seconds in self._seconds.values())
