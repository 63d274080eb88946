"""Plays recorded launches of one build as a history of commits, one a night."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from statistics import median

from pgaswatch.batch.adaptive import MOST_LAUNCHES, run_adaptively
from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.outcome import read_outcome
from pgaswatch.batch.plan import Launch, Plan
from pgaswatch.documents.runs import Commit, Result, label_hash
from pgaswatch.measuring.scheduling.baselines import KEPT_COMMITS
from pgaswatch.statistics.constants import USUAL_LAUNCHES
from pgaswatch.statistics.experiments.further_launches import Timings, timings_of
from pgaswatch.statistics.experiments.samples_by_series import Step

# Long enough that no commit of the first, fixed launches is still in the baseline.
QUIET_COMMITS, SLOWED_COMMITS = 42, 8


@dataclass(frozen=True)
class Recording:
    plan: Plan
    rounds: list[list[list[Result]]]
    """The results of each round, by launch."""
    seconds: list[float]
    """The median time of each launch."""

    @classmethod
    def of(cls, folder: BatchFolder, copies: int = 1) -> "Recording":
        rounds, seconds = defaultdict(list), defaultdict(list)
        for each in read_outcome(folder).measurements:
            rounds[each.launching.turn].append(each.results)
            seconds[each.launching.launch].append(each.seconds)
        own, plan = list(rounds.values()), folder.plan
        # Each copy is shifted in time, so that it has noise of its own.
        shifts = [copy * len(own) // copies for copy in range(copies)]
        tiled = [
            [
                [
                    each.model_copy(update={"benchmark": f"{each.benchmark}-{shift}"})
                    for each in results
                ]
                for shift in shifts
                for results in own[(turn + shift) % len(own)]
            ]
            for turn in range(len(own))
        ]
        plan = plan.model_copy(update={"launches": plan.launches * copies})
        return cls(plan, tiled, list(map(median, seconds.values())) * copies)

    @property
    def series(self) -> list[Result]:
        return [result for launch in self.rounds[0] for result in launch if result.status == "ok"]


@dataclass(frozen=True)
class Night:
    commit: Commit
    runs: list[list[Result]]
    share: float
    """Its launch time, over that of three whole rounds."""


class History:
    """Both plans get the same first three launches of each commit."""

    def __init__(self, recording: Recording, seed: int, slowed: Result, factor: float) -> None:
        self._recording, self._key, self._factor = recording, slowed.series_key(), factor
        # A commit takes consecutive rounds, which shared the machine's state as a night's do.
        starts = range(0, len(recording.rounds) - MOST_LAUNCHES + 1, USUAL_LAUNCHES)
        self._starts = random.Random(seed).sample(starts, QUIET_COMMITS + SLOWED_COMMITS)

    def fixed(self) -> Iterator[Night]:
        launches = range(len(self._recording.seconds))
        for number in range(len(self._starts)):
            runs = [
                [result for launch in launches for result in self._results(number, turn, launch)]
                for turn in range(USUAL_LAUNCHES)
            ]
            yield Night(commit_at(number), runs, 1)

    def adaptive(self) -> Iterator[Night]:
        baselines: list[list[list[Timings]]] = [[] for _ in self._recording.seconds]
        for number in range(len(self._starts)):
            yield self._adaptive_night(number, baselines)

    def _adaptive_night(self, number: int, baselines: list[list[list[Timings]]]) -> Night:
        recording, spent = self._recording, list[float]()
        runs: defaultdict[int, list[Result]] = defaultdict(list)
        plan = recording.plan.model_copy(
            update={
                "order": [0] * MOST_LAUNCHES,
                "baseline_branch": recording.plan.builds[0].branch,
                "baselines": [commits[-KEPT_COMMITS:] for commits in baselines],
            }
        )
        for commits in baselines:
            commits.append([])

        def take(turn: int, step: Step, _: Launch) -> list[Result]:
            results = self._results(number, turn, step.launch)
            runs[turn] += results
            baselines[step.launch][-1].append(timings_of(results))
            spent.append(recording.seconds[step.launch])
            return results

        run_adaptively(plan, take, lambda *_: None, lambda: sum(spent))
        share = sum(spent) / (USUAL_LAUNCHES * sum(recording.seconds))
        return Night(commit_at(number), list(runs.values()), share)

    def _results(self, number: int, turn: int, launch: int) -> list[Result]:
        results = self._recording.rounds[self._starts[number] + turn][launch]
        if number < QUIET_COMMITS:
            return results
        return [self._slowed(each) if each.series_key() == self._key else each for each in results]

    def _slowed(self, result: Result) -> Result:
        factor = math.pow(self._factor, 1 if result.better == "lower" else -1)
        return result.model_copy(update={"samples": [factor * each for each in result.samples]})


def commit_at(number: int) -> Commit:
    return Commit(
        hash=label_hash(str(number)),
        parents=[label_hash(str(number - 1))] if number else [],
        committed_at=datetime(2022, 1, 1, tzinfo=UTC) + timedelta(days=number),
    )
