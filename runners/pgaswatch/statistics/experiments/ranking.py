"""Names, for each series, the best of several builds that were launched in turns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import median

from pgaswatch.job_documents import Comparison, SeriesName
from pgaswatch.statistics.experiments.comparison import BASE, HEAD, ComparisonExperiment
from pgaswatch.statistics.experiments.coverage import LAUNCH_METRIC, Outcome
from pgaswatch.statistics.experiments.samples_by_series import Observation, Step, samples_by_series


@dataclass(frozen=True)
class Ranking:
    series: SeriesName
    unit: str
    levels: list[float | None]
    """Each build's median launch. None if it has no timing, or failed in any launch."""
    best: list[int]
    """The builds that are not surely worse than the first, which has the best level."""


def rankings(
    experiment: ComparisonExperiment, observations: Sequence[Observation], builds: int
) -> Iterator[Ranking]:
    # The best is chosen after the fact, so every ordered pair takes a share of the risk.
    # There is one test, at the end, which a comparison of the fewest rounds has too.
    judge = replace(experiment, risk=experiment.risk / (builds * (builds - 1)), most_rounds=0)

    @cache
    def compared(base: int, head: int) -> list[Comparison]:
        side = {base: BASE, head: HEAD}
        both = [(step, results) for step, results in observations if step.build in side]
        return judge.comparisons(
            [(Step(side[step.build], step.launch), each) for step, each in both]
        )

    all_series = samples_by_series(observations)
    failed = {
        (build, series.launch, series.example.variant)
        for series in all_series
        for build in range(builds)
        if series.outcomes[build][Outcome.FAILED]
    }
    for series in (each for each in all_series if each.example.metric != LAUNCH_METRIC):
        name = series.name
        timed = [
            build
            for build in range(builds)
            if series.values[build] and (build, series.launch, name.variant) not in failed
        ]
        timed.sort(key=lambda build: median(series.costs(build)))
        best = [
            build
            for build in timed
            if build == timed[0]
            or not any(
                each.series == name and each.verdict == "regression"
                for each in compared(timed[0], build)
            )
        ]
        levels = [median(series.values[at]) if at in timed else None for at in range(builds)]
        if timed:
            yield Ranking(name, series.example.unit, levels, best)
