"""Launches everything once, and then again only where a verdict is open."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Callable

from pgaswatch.batch.experiments import Report, Take
from pgaswatch.batch.pairs import Pairs
from pgaswatch.batch.plan import Plan
from pgaswatch.documents.runs import Result
from pgaswatch.statistics.constants import (
    ALERT_LOG_ODDS,
    PRIOR_LOG_ODDS,
    SPARE_ROUNDS,
    USUAL_LAUNCHES,
)
from pgaswatch.statistics.experiments.further_launches import (
    COMMITS_TO_ADAPT,
    Timings,
    evidence_of_change,
    timings_of,
)
from pgaswatch.statistics.experiments.samples_by_series import Step

MOST_LAUNCHES = 4 * USUAL_LAUNCHES
LAUNCHES_AFTER_A_MOVE = 2 * USUAL_LAUNCHES
_SUSPICIOUS = PRIOR_LOG_ODDS + ALERT_LOG_ODDS


def run_adaptively(
    plan: Plan, take: Take, report: Report, clock: Callable[[], float] = time.monotonic
) -> None:
    choice, commits = _Choice(plan), len(plan.builds)
    chosen = set(choice.new)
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
        steps = [step for build in range(len(plan.builds)) for step in self.of_build(build)]
        self.new = [step for step in steps if not plan.builds[step.build].is_anchor]
        self._anchors = [step for step in steps if plan.builds[step.build].is_anchor]
        self._pairs = Pairs(plan, self.new, self._anchors, self._timings)

    def of_build(self, build: int) -> list[Step]:
        launches, own = enumerate(self._plan.launches), self._plan.builds[build]
        return [Step(build, index) for index, launch in launches if own.takes(launch)]

    def record(self, step: Step, results: list[Result], seconds: float) -> None:
        self._timings[step].append(timings_of(results))
        self._seconds[step].append(seconds)
        for build in range(step.build, len(self._plan.builds)):
            self._odds.pop(Step(build, step.launch), None)

    def next_round(self) -> set[Step]:
        odds = {step: self._odds_of(step) for step in self.new}
        known = {step: value for step, value in odds.items() if value is not None}
        unknown = odds.keys() - known.keys()
        unproven = self._pairs.unproven()
        if fixed := self._plan.fixed_rounds:
            chosen = {step for step in odds if len(self._seconds[step]) < fixed}
            anchors = {each for each in self._anchors if len(self._seconds[each]) < fixed}
            return chosen | (anchors & unproven) | self._second_launches()
        spent, a_round = self._spent(), self._cost(set(odds))
        with_anchors = a_round + self._cost(set(self._anchors))
        chosen = set(filter(self._has_few, unknown)) | self._second_launches()
        chosen |= self._with_controls(unproven)
        for step in sorted(known, key=lambda step: -known[step]):
            if known[step] > _SUSPICIOUS and len(self._seconds[step]) < self._after_a_move(step):
                wanted = self._with_controls({step, *self._neighbours(step)}) - chosen
                counted, allowed = 1.0, USUAL_LAUNCHES * with_anchors
            # Its launches have not spoken against a step, so it is too noisy to tell.
            elif known[step] > PRIOR_LOG_ODDS - 1 and self._has_few(step):
                wanted = self._with_controls({step}) - chosen
                counted, allowed = self._rounding, (1 + SPARE_ROUNDS) * a_round
            else:
                continue
            needed = spent + self._cost(chosen) + counted * self._cost(wanted)
            if needed <= allowed or math.isclose(needed, allowed):
                chosen |= wanted
        return chosen

    def _second_launches(self) -> set[Step]:
        """One launch of an anchor shows nothing."""
        return {anchor for anchor in self._anchors if len(self._seconds[anchor]) == 1}

    def _after_a_move(self, step: Step) -> int:
        """Beside an anchor, it is the pair that decides on more."""
        is_anchored = any(anchor.launch == step.launch for anchor in self._anchors)
        return USUAL_LAUNCHES if is_anchored else LAUNCHES_AFTER_A_MOVE

    def _odds_of(self, step: Step) -> float | None:
        if step not in self._odds:
            plan = self._plan
            on_branch = [
                other
                for other in self.new
                if other.launch == step.launch
                and other.build <= step.build
                and plan.builds[other.build].branch == plan.baseline_branch
            ]
            earlier = plan.baselines[step.launch]
            if len(earlier) < COMMITS_TO_ADAPT:
                # Each launch had a layout of its own, so a few commits can show the noise.
                earlier = [[launch] for commit in earlier for launch in commit]
            own = [self._timings[other] for other in on_branch]
            self._odds[step] = evidence_of_change([*earlier, *own]) if step in on_branch else None
        return self._odds[step]

    def _neighbours(self, step: Step) -> set[Step]:
        """The server compares neighbours within a batch only if both were launched again."""
        alike = [other for other in self.new if other.launch == step.launch]
        place = alike.index(step)
        return set(filter(self._has_few, alike[max(place - 1, 0) : place + 2]))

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
        return sum(map(self._first_seconds, steps))

    def _first_seconds(self, step: Step) -> float:
        """An anchor that has not been launched yet is taken to last as long as a new commit."""
        alike = (step, *(other for other in self.new if other.launch == step.launch))
        return next((self._seconds[each][0] for each in alike if self._seconds[each]), 0)

    def _spent(self) -> float:
        """At each launch's first time, so that a slow repeat does not cost another its turn."""
        return sum(seconds[0] * len(seconds) for seconds in self._seconds.values() if seconds)
