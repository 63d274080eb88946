"""Decides which steps point at the same commits. Commits are positions in a branch."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from pgaswatch.statistics.constants import SLACK, STRONG_LOG_ODDS


@dataclass(frozen=True, order=True)
class Span:
    """The commits after `good`, up to and including `bad`."""

    good: int
    bad: int

    def __len__(self) -> int:
        return max(0, self.bad - self.good)

    def __and__(self, other: "Span") -> "Span":
        return Span(max(self.good, other.good), min(self.bad, other.bad))

    def __or__(self, other: "Span") -> "Span":
        """Both, and what lies between them."""
        return Span(min(self.good, other.good), max(self.bad, other.bad))

    def overlaps(self, other: "Span") -> bool:
        """The truth of `self & other` for spans that are not empty, and quicker."""
        return self.good < other.bad and other.good < self.bad

    def distance_to(self, other: "Span") -> int:
        """0 when they share a commit, 1 when they touch."""
        shared = self & other
        return max(0, shared.good - shared.bad + 1)


@dataclass(frozen=True)
class Evidence:
    """One series' step."""

    log_odds: float
    likeliest: Span
    possible: Span
    is_exact: bool = False
    """Its commit is certain, however little evidence it has."""
    benchmark: str = ""


@dataclass
class Group:
    members: list[int]
    """Indices into the evidence, strongest first."""
    likeliest: Span
    possible: Span


def group_steps(evidence: Sequence[Evidence]) -> list[Group]:
    """Groups steps whose plausible commits overlap. The strongest step starts each group."""
    groups = _grouped(evidence, range(len(evidence)))
    if not (ambiguous := _ambiguous(evidence, groups)):
        return groups
    others = set(range(len(evidence))) - ambiguous
    return _grouped(evidence, others) + _grouped(evidence, ambiguous)


def _ambiguous(evidence: Sequence[Evidence], groups: list[Group]) -> set[int]:
    """Steps of rarely measured series, which could belong to any of several groups.

    One stays if other series of its benchmark show the group's step.
    """
    firm = sorted(
        group.likeliest.bad
        for group in groups
        if evidence[group.members[0]].log_odds >= STRONG_LOG_ODDS
    )

    def spans_several(step: Evidence) -> bool:
        return bisect_right(firm, step.likeliest.bad) - bisect_right(firm, step.likeliest.good) > 1

    found: set[int] = set()
    for group in groups:
        steps = {index: evidence[index] for index in group.members}
        if placed := {step.benchmark for step in steps.values() if not spans_several(step)}:
            found.update(index for index, step in steps.items() if step.benchmark not in placed)
    return found


def _grouped(evidence: Sequence[Evidence], chosen: Iterable[int]) -> list[Group]:
    groups: list[Group] = []
    for index in sorted(chosen, key=lambda at: (-evidence[at].log_odds, at)):
        step = evidence[index]
        compatible = [group for group in groups if group.possible.overlaps(step.possible)]
        if compatible:
            group = min(compatible, key=lambda other: other.likeliest.distance_to(step.likeliest))
            group.members.append(index)
            group.possible &= step.possible
        elif hosts := [
            group for group in groups if _is_weak_neighbour(step, evidence[group.members[0]])
        ]:
            hosts[0].members.append(index)
        else:
            groups.append(Group([index], step.likeliest, step.possible))
    for group in groups:
        steps = [evidence[index] for index in group.members]
        group.likeliest = _vote(steps, group.possible)
        group.possible = _sure_range(steps, group.possible)
    return groups


def _sure_range(steps: list[Evidence], agreed: Span) -> Span:
    """Only strong steps narrow the range. Among many faint ones, some would exclude the cause."""
    strong = [step for step in steps if not _is_faint(step, steps[0])]
    return reduce(
        and_, (step.possible for step in strong if step.possible & agreed), steps[0].possible
    )


def _is_faint(step: Evidence, clear: Evidence) -> bool:
    return not step.is_exact and step.log_odds < min(STRONG_LOG_ODDS, clear.log_odds / 2)


def _is_weak_neighbour(step: Evidence, clear: Evidence) -> bool:
    """An outlier just before a step can shift its position in series that show it weakly."""
    return _is_faint(step, clear) and step.likeliest.distance_to(clear.likeliest) <= SLACK


def _vote(steps: list[Evidence], possible: Span) -> Span:
    """The intersection of the steps that agree on the commit with the most evidence."""

    def backers(commit: int) -> list[Evidence]:
        return [step for step in steps if step.likeliest.good < commit <= step.likeliest.bad]

    def support(commit: int) -> float:
        return sum(step.log_odds for step in backers(commit))

    candidates = {min(max(step.likeliest.bad, possible.good + 1), possible.bad) for step in steps}
    agreed = possible
    for step in backers(max(sorted(candidates), key=support)):
        agreed &= step.likeliest
    return agreed
