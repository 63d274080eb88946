"""Compares two commits, launching both again until each series' verdict is clear."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from pgaswatch.documents.amounts import EXACT_METRICS
from pgaswatch.job_documents import Comparison, SeriesName, SeriesVerdict, Suspect
from pgaswatch.statistics.constants import (
    CONFIDENCE,
    FEWEST_ROUNDS,
    MOST_ROUNDS,
    NOTABLE_CHANGE,
    RISK,
)
from pgaswatch.statistics.experiments.count_verdicts import (
    FEWEST_COUNT_ROUNDS,
    count_verdict,
    range_of_shift,
)
from pgaswatch.statistics.experiments.coverage import (
    LAUNCH_METRIC,
    NO_LONGER_REPORTED,
    Omission,
    Outcome,
    is_breakage,
    omission,
)
from pgaswatch.statistics.experiments.intermittent import (
    Tally,
    judge_rates,
    judge_suspects,
)
from pgaswatch.statistics.experiments.rank_sums import Shift
from pgaswatch.statistics.experiments.samples_by_series import (
    Observation,
    SeriesSamples,
    Step,
    samples_by_series,
)
from pgaswatch.statistics.experiments.slowdowns import with_large_slowdowns

BASE, HEAD = 0, 1
_ROUNDS_TO_GIVE_UP = 2 * FEWEST_ROUNDS
_LARGEST_SHIFT = 200


@dataclass(frozen=True)
class ComparisonExperiment:
    launches: int
    suspects: Sequence[Suspect] = ()
    """Only these series are judged, if there are any."""
    risk: float = RISK
    """Of any false regression, over all series and all interim tests."""
    metrics: Sequence[str] = ()
    """Likewise."""
    most_rounds: int = MOST_ROUNDS
    counts: bool = False
    """Whether its launches count instructions."""

    def next_round(self, observations: Sequence[Observation]) -> list[Step]:
        rounds = Counter(step.launch for step, _ in observations if step.build == HEAD)
        latest = max(rounds.values(), default=0)
        if latest >= (min(self.most_rounds, FEWEST_ROUNDS) if self.counts else self.most_rounds):
            return []
        running = [launch for launch in range(self.launches) if rounds[launch] == latest]
        if latest and self.metrics:
            giving = {step.launch for step, results in observations if results}
            running = [launch for launch in running if launch in giving]
        if self.is_time_to_judge(observations):
            unsettled = self._unsettled_launches(observations, latest)
            running = [launch for launch in running if launch in unsettled]
        return [Step(build, launch) for launch in running for build in (BASE, HEAD)]

    def is_time_to_judge(self, observations: Sequence[Observation]) -> bool:
        rounds = Counter(step.launch for step, _ in observations if step.build == HEAD)
        latest = max(rounds.values(), default=0)
        is_exact = self.counts or set() < set(self.metrics) <= set(EXACT_METRICS)
        first = FEWEST_COUNT_ROUNDS if is_exact else FEWEST_ROUNDS - 2
        return latest >= first and latest % 2 == 0

    def open_series(self, observations: Sequence[Observation]) -> dict[int, list[SeriesName]]:
        """What each launch still has to measure. One with a failure is left out: it stays whole."""
        all_series = samples_by_series(observations)
        settled = {
            id(series)
            for series, comparison in self._judge(all_series)
            if not self._is_worth_more(comparison)
        }
        settled -= {id(tally.series) for tally in self._open_tallies(all_series, observations)}
        failing = {
            series.launch
            for series in all_series
            if _stopped(series) or any(seen[Outcome.FAILED] for seen in series.outcomes.values())
        }
        still_open = defaultdict(list)
        for series in all_series:
            is_open = id(series) not in settled and series.outcome(HEAD) >= Outcome.DISTURBED
            if is_open and self._wanted(series) and series.launch not in failing:
                still_open[series.launch].append(series.name)
        return dict(still_open)

    def _unsettled_launches(self, observations: Sequence[Observation], rounds: int) -> set[int]:
        all_series = samples_by_series(observations)
        judged = self._judge(all_series)
        verdicts = {comparison.verdict for _, comparison in judged}
        verdicts |= {verdict for _, verdict in self._judge_rates(all_series, observations)}
        if self.suspects and verdicts & {"regression", "broke"}:
            return set()
        unsettled = {
            series.launch for series, comparison in judged if self._is_worth_more(comparison)
        }
        unsettled |= {tally.launch for tally in self._open_tallies(all_series, observations)}
        if rounds < _ROUNDS_TO_GIVE_UP:
            launched = Counter(step for step, _ in observations)
            unsettled |= {
                series.launch
                for series in all_series
                if _stopped(series) and self._wanted(series) and not self._broke(series, launched)
            }
        return unsettled

    def comparisons(self, observations: Sequence[Observation]) -> list[Comparison]:
        """The series that have timings of both commits, and those that broke."""
        all_series = samples_by_series(observations)
        launched = Counter(step for step, _ in observations)
        timed = [comparison for _, comparison in self._judge(all_series)]
        found = (timed if self.counts else with_large_slowdowns(timed)) + [
            _breakage(series) for series in all_series if self._broke(series, launched)
        ]
        rated = [
            tally.comparison(verdict)
            for tally, verdict in self._judge_rates(all_series, observations)
            if verdict != "unclear" or self.suspects or tally.chance() <= 1 - CONFIDENCE
        ]
        by_series = {each.series.model_dump_json(): each for each in found}
        for each in rated:
            key = each.series.model_dump_json()
            if key not in by_series or _is_worse(each.verdict, by_series[key].verdict):
                by_series[key] = each
        return list(by_series.values())

    def omissions(self, observations: Sequence[Observation]) -> Counter[Omission]:
        """Counts every series that `comparisons` leaves out."""
        launched = Counter(step for step, _ in observations)
        rated = [each.series for each in self.comparisons(observations) if each.intermittent]
        return Counter(
            omission(series.outcome(BASE), series.outcome(HEAD))
            for series in samples_by_series(observations)
            if not (series.values[BASE] and series.values[HEAD])
            and self._wanted(series)
            and not self._broke(series, launched)
            and series.name not in rated
            and (series.example.metric != LAUNCH_METRIC or series.outcome(HEAD))
        )

    def _judge(self, all_series: Sequence[SeriesSamples]) -> list[tuple[SeriesSamples, Comparison]]:
        timed = [
            series
            for series in all_series
            if series.values[BASE] and series.values[HEAD] and self._wanted(series)
        ]
        # The test runs every second round, and once more if time runs out. Each adds to the risk.
        tests = max(self.most_rounds - FEWEST_ROUNDS, 0) // 2 + 2
        return [(series, self._compare(series, self.risk / tests / len(timed))) for series in timed]

    def _judge_rates(
        self, all_series: Sequence[SeriesSamples], observations: Sequence[Observation]
    ) -> list[tuple[Tally, SeriesVerdict]]:
        if self.suspects:
            return judge_suspects(self.suspects, all_series, observations, self.risk)
        failing = [
            each
            for each in all_series
            if each.example.metric == LAUNCH_METRIC or self._wanted(each)
        ]
        return judge_rates(failing, observations, self.risk, with_stalls=not self.counts)

    def _open_tallies(
        self, all_series: Sequence[SeriesSamples], observations: Sequence[Observation]
    ) -> list[Tally]:
        """Unless suspected, one is dropped when its hits fall behind what could still decide."""
        return [
            tally
            for tally, verdict in self._judge_rates(all_series, observations)
            if verdict == "unclear"
            and (self.suspects or tally.hits[HEAD] * _ROUNDS_TO_GIVE_UP > tally.launches[HEAD])
        ]

    def _broke(self, series: SeriesSamples, launched: Counter[Step]) -> bool:
        """It fails or is missing in every launch of the head."""
        of_base, of_head = (launched[Step(build, series.launch)] for build in (BASE, HEAD))
        if of_base < 1 or of_head < 2 or not _has_no_answer(series):
            return False
        at_base = series.outcomes[BASE]
        if series.outcomes[HEAD][Outcome.FAILED] >= of_head and not at_base[Outcome.FAILED]:
            return True
        successes = sum(count for outcome, count in at_base.items() if outcome.worked)
        return successes >= min(of_base, FEWEST_ROUNDS - 1) and self._wanted(series)

    def _wanted(self, series: SeriesSamples) -> bool:
        if self.metrics and series.example.metric not in self.metrics:
            return False
        return not self.suspects or self._suspected_slowdown(series) is not None

    def _suspected_slowdown(self, series: SeriesSamples) -> float | None:
        name = series.name
        return next(
            (
                suspect.slowdown
                for suspect in self.suspects
                if suspect.series == name and not suspect.intermittent
            ),
            None,
        )

    def _compare(self, series: SeriesSamples, risk: float) -> Comparison:
        base, head = series.costs(BASE), series.costs(HEAD)
        shift, launches = Shift(base, head), min(len(base), len(head))
        if self.counts or series.name.is_exact:
            verdict = count_verdict(base, head, shift.estimate)
            low, high = range_of_shift(base, head)
        else:
            suspected = self._suspected_slowdown(series)
            verdict = _verdict(shift, risk, suspected) if launches >= FEWEST_ROUNDS else "unclear"
            low, high = shift.bounds((1 - CONFIDENCE) / 2)
        return Comparison(
            series=series.name,
            unit=series.example.unit,
            better=series.example.better,
            verdict=verdict,
            base=median(series.values[BASE]),
            head=median(series.values[HEAD]),
            slowdown=_fraction(shift.estimate),
            low=_fraction(low) if math.isfinite(low) else None,
            high=_fraction(high) if math.isfinite(high) else None,
            launches=launches,
        )

    def _is_worth_more(self, comparison: Comparison) -> bool:
        """Among hundreds of series, some are always too noisy to settle."""
        looks_level = abs(comparison.slowdown or 0) < NOTABLE_CHANGE
        hopeless = not self.suspects and looks_level and comparison.launches >= _ROUNDS_TO_GIVE_UP
        return comparison.verdict == "unclear" and not hopeless


def _verdict(shift: Shift, risk: float, suspected: float | None) -> SeriesVerdict:
    # A suspected series is unchanged once half of its suspected slowdown is ruled out.
    cleared = math.log1p(suspected / 2 if suspected else NOTABLE_CHANGE)
    smallest = min(cleared, math.log1p(NOTABLE_CHANGE))
    surely_above, surely_below = shift.bounds(risk)
    if surely_above > 0 and shift.estimate >= smallest:
        return "regression"
    if surely_below < 0 and shift.estimate <= -smallest:
        return "improvement"
    low, high = shift.bounds((1 - CONFIDENCE) / 2)
    if suspected:
        return "unchanged" if high < (cleared if low <= 0 else smallest) else "unclear"
    return "unchanged" if -smallest < low and high < smallest else "unclear"


def _is_worse(of_rate: SeriesVerdict, other: SeriesVerdict) -> bool:
    """Whether a series' rate of hits tells more than its timings do."""
    return other not in ("broke", "regression") or (of_rate, other) == ("broke", "regression")


def _stopped(series: SeriesSamples) -> bool:
    return series.outcome(BASE).worked and _has_no_answer(series)


def _has_no_answer(series: SeriesSamples) -> bool:
    return is_breakage(series.outcome(HEAD), series.example.unit)


def _breakage(series: SeriesSamples) -> Comparison:
    return Comparison(
        series=series.name,
        unit=series.example.unit,
        better=series.example.better,
        verdict="broke",
        base=median(series.values[BASE]) if series.values[BASE] else None,
        launches=max(series.outcomes[build].total() for build in (BASE, HEAD)),
        message=series.messages.get((HEAD, series.outcome(HEAD))) or NO_LONGER_REPORTED,
    )


def _fraction(shift: float) -> float:
    return math.expm1(min(shift, _LARGEST_SHIFT))
