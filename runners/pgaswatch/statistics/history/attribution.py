"""What else differs between the launches before a step and those after it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any

from pgaswatch.documents.runs import BENCHMARK_FACT_PREFIX

Facts = Mapping[str, Any]
Phases = Mapping[str, Sequence[float]]

# A run's hosts and job id are not changes of the machine, even if listed as environment.
_PLACEMENT = re.compile(r"(.*[_.-])?(host(_?name)?s?|node_?list|job_?id)|job", re.IGNORECASE)


def describes_nodes(key: str) -> bool:
    return not (key.startswith(BENCHMARK_FACT_PREFIX) or _PLACEMENT.fullmatch(key))


def changed_facts(before: Sequence[Facts], after: Sequence[Facts]) -> dict[str, list[Any]]:
    """Facts that held one value throughout `before` and another throughout `after`."""
    changed = {}
    for key in sorted(before[0].keys() & after[0].keys()):
        old, new = before[0][key], after[0][key]
        steady = all(facts.get(key) == old for facts in before) and all(
            facts.get(key) == new for facts in after
        )
        if steady and old != new and not _PLACEMENT.fullmatch(key):
            changed[key] = [old, new]
    return changed


def facts_about(benchmark: str, facts: Facts) -> dict[str, Any]:
    """Without those of other benchmarks, so that editing one cannot excuse a step in another."""
    own = f"{BENCHMARK_FACT_PREFIX}{benchmark}"
    return {
        key: value
        for key, value in facts.items()
        if key == own or not key.startswith(BENCHMARK_FACT_PREFIX)
    }


def dominant_part(before: Sequence[Phases], after: Sequence[Phases], slower: bool) -> str | None:
    """The phase or multigrid level that accounts for more than half of the change in time."""
    old, new = _typical_times(before), _typical_times(after)
    sign = 1 if slower else -1
    moved = {phase: sign * (new[phase] - old[phase]) for phase in old.keys() & new.keys()}
    total = sum(abs(time) for time in moved.values())
    return next((phase for phase, time in moved.items() if time > total / 2), None)


def _typical_times(launches: Sequence[Phases]) -> dict[str, float]:
    times = defaultdict(list)
    for phases in launches:
        for phase, samples in phases.items():
            if samples:
                times[phase].append(median(samples))
    return {phase: median(values) for phase, values in times.items()}
