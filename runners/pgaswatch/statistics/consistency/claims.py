"""The claims that any runtime should satisfy, and the cases of each among some series."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from pgaswatch.statistics.consistency.cases import Case, Measured


@dataclass(frozen=True)
class ConsistencyClaim:
    name: str
    description: str
    benchmark: str
    subject: str
    reference: str
    """What the two sides of its cases are, in words."""
    units: Mapping[str, str]
    """By metric, for those that it is about."""
    pair_up: Callable[[list[Measured]], Iterator[Case]]

    def cases(self, series: Iterable[Measured]) -> list[Case]:
        own = [each for each in series if each.benchmark == self.benchmark]
        return list(
            self.pair_up([each for each in own if self.units.get(each.metric) == each.unit])
        )


def _grouped(series: list[Measured], key: Callable[[Measured], Hashable]) -> list[list[Measured]]:
    groups = defaultdict(list)
    for each in series:
        groups[key(each)].append(each)
    return list(groups.values())


def sweeps_of(series: list[Measured]) -> list[list[Measured]]:
    """Those that differ only in their size, the smallest first."""
    sized = sorted((each for each in series if each.bytes > 0), key=lambda each: each.bytes)
    return _grouped(sized, lambda each: each.with_bytes(0).key)


def _with_the_next_size(series: list[Measured]) -> Iterator[Case]:
    for sweep in sweeps_of(series):
        yield from (Case(smaller, larger) for smaller, larger in pairwise(sweep))


def _with_its_parts(whole: str, series: list[Measured]) -> Iterator[Case]:
    def same_work(each: Measured) -> Hashable:
        return each.variant, each.ranks, each.nodes, json.dumps(each.params, sort_keys=True)

    for group in _grouped(series, same_work):
        if len(group) == 2:
            subject, reference = sorted(group, key=lambda each: each.metric != whole)
            yield Case(subject, reference)


def _with_half_the_ranks(series: list[Measured]) -> Iterator[Case]:
    """One rank starts no transport, and one node no network, so each would only show that step."""

    def same_curve(each: Measured) -> Hashable:
        density = each.ranks / each.nodes if each.nodes > 1 else None
        return each.variant, density, json.dumps(each.params, sort_keys=True)

    several = sorted((each for each in series if each.ranks > 1), key=lambda each: each.ranks)
    for curve in _grouped(several, same_curve):
        for more in curve:
            if fewer := [each for each in curve if 2 * each.ranks <= more.ranks]:
                # Halfway between level and proportional, on a log scale.
                yield Case(more, fewer[-1], allowed=(more.ranks / fewer[-1].ranks) ** 0.5)


_SIZED = {
    "rma": {"put_latency": "s", "get_latency": "s", "flood_bandwidth": "B/s"},
    "rpc": {"round_trip_latency": "s"},
    "collectives": {"broadcast_latency": "s", "reduce_all_latency": "s"},
    "contention": {"all_to_all_latency": "s", "put_signal_latency": "s"},
}

SIZE_CLAIMS = {
    family: ConsistencyClaim(
        name=f"smaller-{family}",
        description=f"In {family}, a smaller message is not slower than a larger one.",
        benchmark=family,
        subject="a smaller message",
        reference="the next larger one",
        units=units,
        pair_up=_with_the_next_size,
    )
    for family, units in _SIZED.items()
}

CONSISTENCY_CLAIMS = [
    *SIZE_CLAIMS.values(),
    ConsistencyClaim(
        name="strided-put",
        description="A strided put is not slower than its pieces one by one.",
        benchmark="rma",
        subject="a strided put",
        reference="its pieces one by one",
        units={"strided_put_latency": "s", "piecewise_put_latency": "s"},
        pair_up=partial(_with_its_parts, "strided_put_latency"),
    ),
    ConsistencyClaim(
        name="all-reduce",
        description="An all-reduce is not slower than a reduce and a broadcast.",
        benchmark="collectives",
        subject="an all-reduce",
        reference="a reduce and a broadcast",
        units={"reduce_all_latency": "s", "reduce_broadcast_latency": "s"},
        pair_up=partial(_with_its_parts, "reduce_all_latency"),
    ),
    ConsistencyClaim(
        name="memory-per-rank",
        description="Memory for each rank does not grow in step with the rank count.",
        benchmark="footprint",
        subject="a rank's memory",
        reference="that on fewer ranks, times the root of their ratio",
        units={"memory_per_rank": "B"},
        pair_up=_with_half_the_ranks,
    ),
]
