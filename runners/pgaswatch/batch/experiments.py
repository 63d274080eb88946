"""Runs a comparison or a bisection, round by round, and says what it has found so far."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count

from pgaswatch.batch.plan import Launch, Plan
from pgaswatch.batch.suite.commands import Command
from pgaswatch.batch.suite.selectors import selector_of
from pgaswatch.documents.runs import Result
from pgaswatch.job_documents import Comparison, SeriesName
from pgaswatch.statistics.experiments.comparison import ComparisonExperiment
from pgaswatch.statistics.experiments.samples_by_series import Observation, Step
from pgaswatch.system.text.decoding import printable
from pgaswatch.system.text.progress import log

Take = Callable[[int, Step, Launch], list[Result]]
"""Runs one launch in the given turn, and records it."""
Report = Callable[[str, list[Result]], None]

_MOST_ANNOUNCED = 5


def run_experiment(plan: Plan, take: Take, report: Report) -> None:
    experiment = plan.comparison() if plan.purpose == "compare" else plan.bisection()
    launches, announced = list(plan.launches), set[str]()
    observations: list[Observation] = []
    for turn in count():
        if not (steps := experiment.next_round(observations)):
            return
        # One program's launches stay close in time, and chance decides which commit goes first.
        steps.sort(key=lambda step: (step.launch, random.random()))
        fresh = [(step, take(turn, step, launches[step.launch])) for step in steps]
        observations += fresh
        report(f"[round {turn + 1}]", [result for _, results in fresh for result in results])
        if isinstance(experiment, ComparisonExperiment) and experiment.is_time_to_judge(
            observations
        ):
            _announce(experiment.comparisons(observations), announced)
            still_open = experiment.open_series(observations)
            launches = [
                _only(plan, launch, still_open.get(index, []))
                for index, launch in enumerate(plan.launches)
            ]


def _only(plan: Plan, launch: Launch, series: Sequence[SeriesName]) -> Launch:
    if not series or isinstance(plan.program(0, launch), Command):
        return launch
    variants = [name for name in launch.variants if any(name == each.variant for each in series)]
    selectors = sorted({selector_of(each) for each in series})
    return launch.model_copy(update={"variants": variants, "selectors": selectors})


def _announce(comparisons: Sequence[Comparison], announced: set[str]) -> None:
    verdicts = Counter(
        "open" if comparison.verdict == "unclear" else comparison.verdict
        for comparison in comparisons
    )
    tally = ", ".join(f"{number} {name}" for name, number in verdicts.most_common())
    if verdicts.keys() <= {"open"} or tally in announced:
        return
    log(f"  so far: {tally}")
    announced.add(tally)
    new = [
        comparison
        for comparison in comparisons
        if comparison.verdict not in ("unclear", "unchanged")
        and comparison.series.label() not in announced
    ]
    new.sort(key=lambda comparison: -abs(comparison.slowdown or 0))
    for comparison in new[:_MOST_ANNOUNCED]:
        change = "" if comparison.verdict == "broke" else f", {comparison.describe()}"
        log(printable(f"    {comparison.verdict}: {comparison.series.label()}{change}"))
    announced.update(comparison.series.label() for comparison in new)
