"""Summarizes a comparison in one verdict and one sentence."""

from collections.abc import Mapping, Sequence
from typing import get_args

from pgaswatch.documents.counts import COUNT_THRESHOLD
from pgaswatch.errors import PgaswatchError
from pgaswatch.job_documents import Comparison, JobResult, SeriesVerdict
from pgaswatch.statistics.constants import FEWEST_ROUNDS, NOTABLE_CHANGE
from pgaswatch.statistics.experiments.coverage import (
    NO_LONGER_REPORTED,
    Omission,
    describe_omissions,
)
from pgaswatch.statistics.experiments.slowdowns import slower_than_chance
from pgaswatch.system.text.units import is_used_up

_WORST_FIRST: tuple[SeriesVerdict, ...] = get_args(SeriesVerdict)


def summarize(
    comparisons: Sequence[Comparison],
    base: str,
    head: str,
    *,
    of_suspects: bool = False,
    fewest: int = FEWEST_ROUNDS,
    names: tuple[str, str] | None = None,
    omitted: Mapping[Omission, int] | None = None,
    reasons: Sequence[str] = (),
) -> JobResult:
    """`names` are what people call the base and the head. The default is their short hashes.

    `reasons` are sentences on why series were omitted.
    """
    not_compared = " ".join([describe_omissions(omitted or {}), *reasons])
    ordered = sorted(
        comparisons,
        key=lambda comparison: (
            _WORST_FIRST.index(comparison.verdict),
            comparison.message == NO_LONGER_REPORTED,
            -abs(comparison.slowdown or 0),
        ),
    )
    if not ordered and reasons:
        raise PgaswatchError(f"nothing to compare.{not_compared}")
    if not ordered:
        raise PgaswatchError(
            "nothing to compare: no series has timings at both commits, "
            f"with a core for each rank that no other work disturbed.{not_compared}"
        )
    if all(
        comparison.verdict == "unclear"
        and (
            (comparison.low is None and not comparison.intermittent) or comparison.launches < fewest
        )
        for comparison in ordered
    ):
        raise PgaswatchError(
            "nothing to compare: no series has enough launches of both commits to show its noise."
            + not_compared
        )

    unclear = [comparison for comparison in ordered if comparison.verdict == "unclear"]
    in_doubt = unclear if of_suspects else probably_slower(ordered)
    first, verdict = ordered[0], ordered[0].verdict
    if verdict not in ("broke", "regression") and in_doubt:
        first, verdict = in_doubt[0], "unclear"
    elif verdict == "unclear":
        verdict = "unchanged"
    base_name, head_name = names or (base[:7], head[:7])
    finding = f"{_finding(verdict, first, ordered)}.{_extremes(ordered)}"
    summary = f"{head_name} against {base_name}: {finding}{not_compared}"
    return JobResult(verdict=verdict, summary=summary, base=base, head=head, comparisons=ordered)


def may_be_slower(comparison: Comparison) -> bool:
    threshold = COUNT_THRESHOLD if comparison.series.is_exact else NOTABLE_CHANGE
    return bool(comparison.intermittent) or (comparison.slowdown or 0) >= threshold


def probably_slower(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """The unclear series that are slower by more than noise explains, the slowest first."""
    unclear = [each for each in comparisons if each.verdict == "unclear" and may_be_slower(each)]
    timed = [each for each in comparisons if not each.intermittent and each.slowdown is not None]
    return [each for each in unclear if each.intermittent] + slower_than_chance(unclear, timed)


def _extremes(worst_first: Sequence[Comparison]) -> str:
    """Sentences on the largest loss and the largest gain. The finding has named the first."""
    named = worst_first[0]
    sentences = ""
    for verdict, word in (("regression", "loss"), ("improvement", "gain")):
        largest = next((each for each in worst_first if each.verdict == verdict), named)
        if largest is not named:
            sentences += f" Largest {word}: {largest.series.label()}, {largest.describe()}."
    return sentences


def _finding(verdict: SeriesVerdict, first: Comparison, all_of: Sequence[Comparison]) -> str:
    label, total = first.series.label(), len(all_of)
    if verdict == "unchanged":
        noisy = sum(comparison.verdict == "unclear" for comparison in all_of)
        caveat = f", though {noisy} were too noisy to rule out a change" if noisy else ""
        return f"none of {total} series moved{caveat}"
    through_zero = first.difference().through_zero
    uses = is_used_up(first.unit, first.series.metric)
    if verdict == "unclear":
        change = f"{through_zero} in some launches" if through_zero else None
        change = change or f"may {'use' if uses else 'be'} {first.describe()}"
        change = f"may be worse ({first.describe()})" if first.intermittent else change
        doubt = f"{label} {change}; {first.launches} launches left it open"
        if all_of[0].verdict == "improvement":
            return f"{_finding('improvement', all_of[0], all_of)}; but {doubt}"
        return doubt
    others = sum(comparison.verdict == verdict for comparison in all_of) - 1
    more = f"; likewise {others} more of {total} series" if others else ""
    if first.intermittent:
        return f"{label} {'broke' if verdict == 'broke' else 'stalls'}: {first.describe()}{more}"
    if verdict != "broke":
        verb = "uses" if uses else "is"
        return f"{label} {through_zero or f'{verb} {first.describe()}'}{more}"
    if regressions := sum(comparison.verdict == "regression" for comparison in all_of):
        more += f"; {regressions} series regressed"
    how = f"is {NO_LONGER_REPORTED}" if first.message == NO_LONGER_REPORTED else "broke"
    return f"{label} {how}{more}"
