"""Decides which steps point at the same commits. Commits are positions in a branch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_FAINT = 20.0


@dataclass(frozen=True, order=True)
class Span:
    """The commits after `good`, up to and including `bad`."""

    good: int
    bad: int

    def __len__(self) -> int:
        return max(0, self.bad - self.good)

    def __and__(self, other: "Span") -> "Span":
        return Span(max(self.good, other.good), min(self.bad, other.bad))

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
    """Its place is beyond doubt, however little evidence it has."""


@dataclass
class Group:
    members: list[int]
    """Indices into the evidence, strongest first."""
    likeliest: Span
    possible: Span


def is_convincing(log_odds: Sequence[float], series_watched: int) -> bool:
    """Among many quiet series some show a step by chance, but few large groups of them do."""
    best = max(log_odds)
    alike = sum(each >= best / 2 for each in log_odds)
    return best > 6 and best > 4 * math.log(max(series_watched, 1) / alike) - 2


def group_steps(evidence: Sequence[Evidence]) -> list[Group]:
    """Steps that could all have one cause form a group. The clearest steps found the groups."""
    groups: list[Group] = []
    for index in sorted(range(len(evidence)), key=lambda at: -evidence[at].log_odds):
        step = evidence[index]
        compatible = [group for group in groups if group.possible & step.possible]
        if compatible:
            group = min(compatible, key=lambda it: it.likeliest.distance_to(step.likeliest))
            group.members.append(index)
            group.possible &= step.possible
        elif hosts := [it for it in groups if _is_echo(step, evidence[it.members[0]])]:
            hosts[0].members.append(index)
        else:
            groups.append(Group([index], step.likeliest, step.possible))
    for group in groups:
        group.likeliest = _vote([evidence[index] for index in group.members], group.possible)
    return groups


def _is_echo(step: Evidence, clear: Evidence) -> bool:
    """A slow night just before a step moves it in the series that feel it only faintly."""
    is_faint = not step.is_exact and step.log_odds < min(_FAINT, clear.log_odds / 2)
    return is_faint and step.likeliest.distance_to(clear.likeliest) <= 2


def _vote(steps: list[Evidence], possible: Span) -> Span:
    """What is common to the steps that agree on the best-supported commit."""

    def backers(commit: int) -> list[Evidence]:
        return [step for step in steps if step.likeliest.good < commit <= step.likeliest.bad]

    def support(commit: int) -> float:
        return sum(step.log_odds for step in backers(commit))

    candidates = {min(max(it.likeliest.bad, possible.good + 1), possible.bad) for it in steps}
    agreed = possible
    for step in backers(max(sorted(candidates), key=support)):
        agreed &= step.likeliest
    return agreed
