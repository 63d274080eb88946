"""Judges what hits only some launches or samples: a crash, a wrong answer or a stall."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

from pgaswatch.job_documents import Comparison, Intermittency, SeriesName, SeriesVerdict, Suspect
from pgaswatch.statistics.constants import LARGE_CHANGE, MOST_ROUNDS, OUTLIER, RISK
from pgaswatch.statistics.experiments.coverage import Outcome
from pgaswatch.statistics.experiments.samples_by_series import Observation, SeriesSamples, Step
from pgaswatch.statistics.model.noise import neighbour_deviation
from pgaswatch.statistics.model.rates import chance_of_so_many, launches_to_rule_out
from pgaswatch.system.text.changes import describe_size


@dataclass(frozen=True)
class Tally:
    """How many launches of each commit were hit, of how many."""

    name: SeriesName
    launch: int
    series: SeriesSamples | None
    """None for a suspected failure that no launch has reported."""
    bar: float | None
    """A launch is hit if its mean lies this far above the base's level, or else if it fails."""
    hits: Counter[int]
    launches: Counter[int]

    def chance(self, before: Sequence[int] = (0,), after: Sequence[int] = (1,)) -> float:
        """That the later commits would get so many of the hits if all were alike."""
        old, new = (
            (sum(self.hits[build] for build in side), sum(self.launches[build] for build in side))
            for side in (before, after)
        )
        return chance_of_so_many(old, new)

    def comparison(self, verdict: SeriesVerdict) -> Comparison:
        series, hits, launches = self.series, self.hits, self.launches
        what = "failed" if self.bar is None else f"were over {_size(self.bar)} slower than usual"
        message = f"{hits[1]} of {launches[1]} launches {what}, against {hits[0]} of {launches[0]}"
        if series and self.bar is None and (why := series.messages.get((1, Outcome.FAILED))):
            message += f": {why}"
        found = Comparison(
            series=self.name,
            unit=series.example.unit if series else "",
            better=series.example.better if series else "lower",
            verdict=verdict,
            launches=min(launches[0], launches[1]),
            message=message,
            intermittent=Intermittency(
                rate=max(hits[1], 1) / max(launches[1], 1),
                slower_by=None if self.bar is None else math.expm1(self.bar),
            ),
        )
        if series and self.bar is not None:
            base, head = (fmean(series.mean_costs(build)) for build in (0, 1))
            found.base, found.head = series.value_of(base), series.value_of(head)
            found.slowdown = math.expm1(min(head - base, 200))
        return found


def _size(bar: float) -> str:
    return describe_size(math.exp(bar))


def _failure_tally(series: SeriesSamples, launched: Counter[Step]) -> Tally:
    hits = Counter({build: seen[Outcome.FAILED] for build, seen in series.outcomes.items()})
    return Tally(series.name, series.launch, series, None, hits, _launches(series.launch, launched))


def _stall_tally(series: SeriesSamples, bar: float | None = None) -> Tally:
    """By default the bar lies well above the means of the base."""
    level, usual = median(series.costs(0)), np.array(series.mean_costs(0))
    if bar is None:
        noise = 2 * OUTLIER * neighbour_deviation(usual) if len(usual) > 1 else 0
        bar = max(float(np.median(usual)) - level, 0) + max(math.log1p(LARGE_CHANGE), noise)
    means = {build: series.mean_costs(build) for build in list(series.values)}
    hits = Counter({build: sum(each - level > bar for each in own) for build, own in means.items()})
    launches = Counter({build: len(own) for build, own in means.items()})
    return Tally(series.name, series.launch, series, min(bar, 200), hits, launches)


def suspects_tally(
    suspect: Suspect, all_series: Sequence[SeriesSamples], observations: Sequence[Observation]
) -> Tally | None:
    """None if nothing that was launched is about it."""
    wanted, how = suspect.series, suspect.intermittent
    launched = Counter(step for step, _ in observations)
    own = next((series for series in all_series if series.name == wanted), None)
    if how and how.slower_by is not None:
        return _stall_tally(own, math.log1p(how.slower_by)) if own and own.values[0] else None
    if own:
        return _failure_tally(own, launched)
    # A launch's own failure is a series only once it has happened.
    place = wanted.benchmark, wanted.ranks
    for series in all_series:
        if (series.example.benchmark, series.example.ranks) == place:
            launches = _launches(series.launch, launched)
            return Tally(wanted, series.launch, None, None, Counter(), launches)
    return None


def _launches(launch: int, launched: Counter[Step]) -> Counter[int]:
    return Counter({step.build: n for step, n in launched.items() if step.launch == launch})


def judge_rates(
    all_series: Sequence[SeriesSamples],
    observations: Sequence[Observation],
    risk: float,
    *,
    with_stalls: bool,
) -> list[tuple[Tally, SeriesVerdict]]:
    """Only those whose head was hit more often than their base."""
    launched = Counter(step for step, _ in observations)
    failing = [each for each in all_series if each.outcomes[1][Outcome.FAILED]]
    timed = [each for each in all_series if with_stalls and each.values[0] and each.values[1]]
    failures = [_failure_tally(series, launched) for series in failing]
    return [*_judge(failures, risk), *_judge(list(map(_stall_tally, timed)), risk)]


def judge_suspects(
    suspects: Sequence[Suspect],
    all_series: Sequence[SeriesSamples],
    observations: Sequence[Observation],
    risk: float,
) -> list[tuple[Tally, SeriesVerdict]]:
    rates = [each.intermittent.rate for each in suspects if each.intermittent]
    own = (suspects_tally(each, all_series, observations) for each in suspects if each.intermittent)
    return list(_judge(list(filter(None, own)), risk, min(rates, default=None)))


def _judge(
    tallies: Sequence[Tally], risk: float, suspected_rate: float | None = None
) -> Iterator[tuple[Tally, SeriesVerdict]]:
    """By Fisher's exact test. Only those that were ever hit share the risk."""
    rivals = max(sum(tally.hits.total() > 0 for tally in tallies), 1)
    for tally in tallies:
        lead = tally.hits[1] - tally.hits[0]
        # The test is repeated as launches come in, so each time it gets only part of the risk.
        if tally.chance() <= risk / 2 / rivals:
            yield tally, "broke" if tally.bar is None else "regression"
        elif suspected_rate:
            is_ruled_out = tally.launches[1] >= launches_to_rule_out(suspected_rate / 2, RISK)
            yield tally, "unchanged" if lead <= 0 and is_ruled_out else "unclear"
        # Any busy machine slows a launch now and then, but it seldom breaks one.
        elif lead > (tally.bar is not None) + tally.hits[0]:
            yield tally, "unclear"


def most_rounds(suspects: Sequence[Suspect]) -> int:
    """Enough for three times the hits that the test needs."""
    rates = [suspect.intermittent.rate for suspect in suspects if suspect.intermittent]
    needed = 3 * math.ceil(-math.log2(RISK)) / min(rates, default=1)
    return min(max(MOST_ROUNDS, math.ceil(needed)), 10 * MOST_ROUNDS)
