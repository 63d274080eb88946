"""Tests neighbouring commits of a batch against each other, after every round.

Later commits may have the same code and add nothing, so a batch must prove its own steps.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

from pgaswatch.batch.plan import Plan
from pgaswatch.statistics.constants import (
    CLEARING_FACTOR,
    NEIGHBOURS,
    STRONG_LOG_ODDS,
    USUAL_LAUNCHES,
)
from pgaswatch.statistics.experiments.further_launches import Timings, doubts_between
from pgaswatch.statistics.experiments.samples_by_series import Step

_STAND_INS = 4


class Pairs:
    def __init__(
        self,
        plan: Plan,
        new: Sequence[Step],
        anchors: Sequence[Step],
        timings: Mapping[Step, list[Timings]],
    ) -> None:
        self._plan, self._new, self._anchors, self._timings = plan, new, anchors, timings
        self._is_open = cache(self._judge)

    def unproven(self) -> set[Step]:
        """Both sides of each pair whose launches neither clear a step nor prove it."""
        return {
            step
            for old, new in self._pairs()
            if self._is_open(old, new, self._count(old), self._count(new))
            for step in (old, new)
        }

    def _pairs(self) -> Iterator[tuple[Step, Step]]:
        """Among new commits, only those that their history has had launched again."""
        dates = [build.commit.committed_at for build in self._plan.builds]
        for launch in range(len(self._plan.launches)):
            alike = [step for step in self._new if step.launch == launch]
            yield from (pair for pair in pairwise(alike) if min(map(self._count, pair)) > 1)
            for anchor in (each for each in self._anchors if each.launch == launch and alike):
                gaps = [abs(dates[each.build] - dates[anchor.build]) for each in alike]
                step = alike[gaps.index(min(gaps))]
                if self._count(step) > 1 or not self._is_bystander(anchor, step):
                    yield anchor, step

    def _is_bystander(self, anchor: Step, step: Step) -> bool:
        """A control, or a program that is launched only because another of its family changed."""
        launch = self._plan.launches[step.launch]
        old, new = (self._plan.builds[each.build] for each in (anchor, step))
        is_same = old.has_same_code(new, launch.program)
        return launch.control or (is_same and not old.has_same_code(new, launch.benchmark))

    def _judge(self, old: Step, new: Step, *counts: int) -> bool:
        earlier = self._plan.baselines[new.launch][-NEIGHBOURS:]
        before, after = self._timings[old], self._timings[new]
        nearby, has_few = [*earlier, before, after], len(before) < USUAL_LAUNCHES
        if old in self._anchors and has_few:
            # Launches of other nights stand in. They can be a reason to look, but no proof.
            before = [*(each for commit in earlier for each in commit), *before][-_STAND_INS:]
        doubts = doubts_between(before, after, nearby)
        if doubts is None:
            return has_few and any(after)
        can_prove = min(counts) >= USUAL_LAUNCHES
        # A missed gain costs less, so it is followed only while its odds rise.
        return any(
            doubt.factor > least and not (can_prove and doubt.evidence > STRONG_LOG_ODDS)
            for doubt, least in zip(doubts, (CLEARING_FACTOR, 1), strict=True)
        )

    def _count(self, step: Step) -> int:
        return len(self._timings[step])
