"""What else differs between the launches before a step and those after it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any

from pgaswatch.documents.runs import BENCHMARK_FACT_PREFIX, SETTINGS_KEY

Facts = Mapping[str, Any]
Phases = Mapping[str, Sequence[float]]

# A run's hosts and job id are not changes of the machine, even if listed as environment.
_PLACEMENT = re.compile(r"(.*[_.-])?(host(_?name)?s?|node_?list|job_?id)|job", re.IGNORECASE)
_DIGEST = re.compile(r"[0-9a-f]{12}")


def describes_nodes(key: str) -> bool:
    return not (key.startswith(BENCHMARK_FACT_PREFIX) or _PLACEMENT.fullmatch(key))


def changed_facts(before: Sequence[Facts], after: Sequence[Facts]) -> dict[str, list[Any]]:
    """Facts that held one value throughout `before` and another throughout `after`."""
    changed: dict[str, list[Any]] = {}
    for key in sorted(before[0].keys() & after[0].keys()):
        old, new = before[0][key], after[0][key]
        steady = all(facts.get(key) == old for facts in before) and all(
            facts.get(key) == new for facts in after
        )
        if steady and old != new and not _PLACEMENT.fullmatch(key):
            changed |= named_changes(key, old, new)
    return changed


def named_changes(key: str, old: Any, new: Any) -> dict[str, list[Any]]:
    """A fact that changed, for a person: each of the runner's settings by name, and no digest."""
    if key == SETTINGS_KEY and isinstance(old, dict) and isinstance(new, dict):
        parts = {name: [side.get(name, "unset") for side in (old, new)] for name in {**old, **new}}
        return {
            name: _worded(*parts[name]) for name in sorted(parts) if old.get(name) != new.get(name)
        }
    is_the_runners = key in (SETTINGS_KEY, "suite") or key.startswith(BENCHMARK_FACT_PREFIX)
    return {key: _worded(old, new) if is_the_runners else [old, new]}


def _worded(old: Any, new: Any) -> list[Any]:
    is_old_hidden, is_new_hidden = (
        isinstance(each, dict) or bool(_DIGEST.fullmatch(str(each))) for each in (old, new)
    )
    another = "another" if is_old_hidden else "one version"
    return ["one version" if is_old_hidden else old, another if is_new_hidden else new]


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
