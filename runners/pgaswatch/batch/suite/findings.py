"""Tests one program against the consistency claims, and looks for cliffs.

Whatever one launch suggests is only a suspicion. Further launches, which chose nothing, decide it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import median

from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.selectors import selector_of
from pgaswatch.documents.runs import Result
from pgaswatch.statistics.consistency.cases import (
    AT_LEAST,
    Case,
    Measured,
    judge_case,
)
from pgaswatch.statistics.consistency.claims import CONSISTENCY_CLAIMS, SIZE_CLAIMS, sweeps_of
from pgaswatch.statistics.consistency.cliffs import WORD, Cliff, Times, narrow, suspected_cliffs
from pgaswatch.statistics.constants import USUAL_LAUNCHES

Launch = Callable[[Program, list[str], int], list[Result]]
"""Of those variants, on that many ranks."""

CLIFF = "cliff"

_SWEEP = [WORD << step for step in range(16)]
# The first series of each is there to warm the launch up, so that no size pays for being first.
_SWEPT = {
    "rma": [
        "put_latency,from=value",
        "put_latency,from=memory",
        "get_latency,into=memory",
        "flood_bandwidth,window=8,peers=1",
    ],
    "collectives": [
        "barrier_latency",
        "broadcast_latency,team=world",
        "reduce_all_latency,team=world",
        "reduce_broadcast_latency,team=world",
    ],
}
_MOST_CLIFFS = 4
# The fewest among which the sign test forgives one.
_MOST_LAUNCHES = 11


@dataclass(frozen=True)
class Finding:
    claim: str
    series: Measured
    speedup: float
    sentence: str
    is_narrow: bool
    """Whether it names the very size."""


@dataclass
class Findings:
    found: list[Finding] = field(default_factory=list)
    judged: set[str] = field(default_factory=set)
    """The claims that had a case."""
    open_count: int = 0
    """Of suspicions that noise left open."""


@dataclass
class _Suspicion:
    claim: str
    cases: list[Case]
    """It is a finding if all of them fail."""
    values: defaultdict[Case, list[tuple[float, float]]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def record(self, launch: "_Values") -> None:
        for case in self.cases:
            if case.subject.key in launch and case.reference.key in launch:
                self.values[case].append((launch[case.subject.key], launch[case.reference.key]))

    def speedups(self, case: Case) -> list[float]:
        return [float(case.speedups(*pair)) for pair in self.values[case]]

    @property
    def is_narrow(self) -> bool:
        return len(self.cases) > 1

    @property
    def verdict(self) -> str:
        if any(len(self.values[case]) < USUAL_LAUNCHES for case in self.cases):
            return "undecided"
        verdicts = {judge_case(self.speedups(case)).verdict for case in self.cases}
        return next(each for each in ("holds", "undecided", "fails") if each in verdicts)

    def finding(self) -> Finding:
        case = self.cases[0]
        sentence = case.describe(*zip(*self.values[case], strict=True))
        return Finding(
            self.claim, case.subject, median(self.speedups(case)), sentence, self.is_narrow
        )


_Values = dict[str, float]
"""One launch's median of each series, by the series' key."""


def has_claims(program: Program) -> bool:
    return any(claim.benchmark == program.family for claim in CONSISTENCY_CLAIMS)


def examine(program: Program, results: Sequence[Result], launch: Launch, into: Findings) -> None:
    """`results` are the program's own, from one launch at each rank count."""
    if not (usable := _usable(results)):
        return
    probe = _Probe(program, launch)
    swept = probe.sweep(usable) if program.family in _SWEPT else []
    seen = {result.series_key(): result for result in [*usable, *swept]}
    series, values = [_name(result) for result in seen.values()], _values(seen.values())
    suspicions = list(probe.cliffs(swept))
    for claim in CONSISTENCY_CLAIMS:
        for case in claim.cases(series):
            into.judged.add(claim.name)
            if case.speedups(values[case.subject.key], values[case.reference.key]) < AT_LEAST:
                suspicions.append(_Suspicion(claim.name, [case]))
    probe.decide(suspicions)
    failing = [each for each in suspicions if each.verdict == "fails"]
    into.found += [each.finding() for each in failing if not _is_narrowed(each, failing)]
    into.open_count += sum(each.verdict == "undecided" for each in suspicions)


class _Probe:
    def __init__(self, program: Program, launch: Launch) -> None:
        self._program, self._launch = program, launch

    def sweep(self, results: Sequence[Result]) -> list[Result]:
        """Every power of two, on the most ranks that had their cores."""
        ranks = max(result.ranks for result in results)
        variants = sorted({result.variant for result in results if result.ranks == ranks})
        program = self._sized(_SWEEP).selecting(_SWEPT[self._program.family])
        # Interference only slows a launch, so the best of two hides few cliffs and feigns few.
        both = [result for _ in range(2) for result in self._launch(program, variants, ranks)]
        slowest_first = sorted(_usable(both, decides=False), key=lambda result: -_time_of(result))
        return list({result.series_key(): result for result in slowest_first}.values())

    def cliffs(self, swept: Sequence[Result]) -> Iterator[_Suspicion]:
        if not swept:
            return
        claim = SIZE_CLAIMS[self._program.family]
        times = {result.series_key(): _time_of(result) for result in swept}
        for sweep in sweeps_of([_name(each) for each in swept if each.metric in claim.units]):
            suspected = suspected_cliffs({each.bytes: times[each.key] for each in sweep})
            for wide in suspected[:_MOST_CLIFFS]:
                if cliff := narrow(wide, partial(self._times, sweep[0])):
                    yield _Suspicion(_claim_of(cliff, claim.name), cliff.cases(sweep[0]))

    def decide(self, suspicions: Sequence[_Suspicion]) -> None:
        for _ in range(_MOST_LAUNCHES):
            if not (undecided := [each for each in suspicions if each.verdict == "undecided"]):
                return
            cases = [case for each in undecided for case in each.cases]
            launch = self._values([end for case in cases for end in (case.subject, case.reference)])
            for each in undecided:
                each.record(launch)

    def _times(self, like: Measured, sizes: Sequence[int]) -> Times:
        wanted = [like.with_bytes(size) for size in sizes]
        launches = [self._values(wanted, decides=False) for _ in range(2)]
        return {
            each.bytes: float(each.judged_cost(own).min())
            for each in wanted
            if (own := [launch[each.key] for launch in launches if each.key in launch])
        }

    def _values(self, wanted: Sequence[Measured], *, decides: bool = True) -> _Values:
        """From one launch at each of their rank counts."""
        results, family = [], self._program.family
        for ranks in sorted({each.ranks for each in wanted}):
            here = [each for each in wanted if each.ranks == ranks]
            program = self._program
            if family in _SWEPT:
                program = self._sized({each.bytes for each in here}).selecting(_SWEPT[family][:1])
            program = program.selecting(sorted({selector_of(each) for each in here}))
            results += self._launch(program, sorted({each.variant for each in here}), ranks)
        return _values(_usable(results, decides=decides))

    def _sized(self, sizes: Iterable[int]) -> Program:
        return self._program.given("--set", f"bytes={','.join(map(str, sorted(sizes)))}")


def _claim_of(cliff: Cliff, about_sizes: str) -> str:
    """One that falls makes a smaller message slower than a larger one."""
    return CLIFF if cliff.rises else about_sizes


def _is_narrowed(wide: _Suspicion, failing: Sequence[_Suspicion]) -> bool:
    """Whether another finding names the very size within its range."""
    low, high = wide.cases[0].subject, wide.cases[0].reference
    return any(
        other.cases[0].subject.with_bytes(0).key == low.with_bytes(0).key
        and low.bytes <= other.cases[0].subject.bytes < high.bytes
        for other in failing
        if other.claim == wide.claim and other.is_narrow and not wide.is_narrow
    )


def _usable(results: Iterable[Result], *, decides: bool = True) -> list[Result]:
    """Memory is the same whoever has the cores. A disturbed timing may still raise a suspicion."""
    return [
        result
        for result in results
        if result.status == "ok"
        and (result.unit == "B" or not ((decides and result.disturbed) or result.oversubscribed))
    ]


def _name(result: Result) -> Measured:
    return Measured.model_validate(result, from_attributes=True)


def _values(results: Iterable[Result]) -> _Values:
    return {result.series_key(): median(result.samples) for result in results}


def _time_of(result: Result) -> float:
    return float(_name(result).judged_cost(median(result.samples)))
