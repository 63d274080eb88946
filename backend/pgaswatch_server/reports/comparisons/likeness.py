"""Keeps the launches of two commits that ran in like environments, and names what differs."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from pgaswatch.statistics.history.attribution import changed_facts, facts_about
from pgaswatch_server.reports.comparisons.launches import Launches, Setting
from pgaswatch_server.reports.comparisons.schemas import UnlikeMachine

_MOST_FACTS_NAMED = 4
_LONGEST_VALUE = 100


@dataclass
class Unlike:
    keys: set[object] = field(default_factory=set)
    """Of the series that have timings at both commits, but none that can be compared."""
    machines: list[UnlikeMachine] = field(default_factory=list)


def drop_unlike_launches(old: Launches, new: Launches) -> Unlike:
    """A launch stays if the other commit has one of its series in a like environment."""
    differences = {
        (base, head): _differences(base, head)
        for base, head in product(set(old.settings.values()), set(new.settings.values()))
        if base.place == head.place
    }
    unlike = Unlike()
    if not any(differences.values()):
        return unlike
    at_base, at_head = old.settings_by_series(), new.settings_by_series()
    benchmarks = dict(zip(new.keys.tolist(), new.benchmarks, strict=True))
    facts: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    counts = Counter[tuple[str, str]]()
    for key in sorted(at_base.keys() & at_head.keys()):
        pairs = {
            pair: facts_about(benchmarks[key], differences.get(pair, {}))
            for pair in product(at_base[key], at_head[key])
        }
        like = [pair for pair, changed in pairs.items() if not changed]
        if not like:
            place = at_head[key][0].place
            unlike.keys.add(key)
            counts[place] += 1
            fewest = min(pairs.values(), key=len)
            facts[place] |= fewest
        at_base[key], at_head[key] = [base for base, _ in like], [head for _, head in like]
    old.keep_only(at_base)
    new.keep_only(at_head)
    unlike.machines = [_described(place, counts[place], facts[place]) for place in sorted(counts)]
    return unlike


def _differences(base: Setting, head: Setting) -> dict[str, list[Any]]:
    """Within one batch the machine is the same, and what differs belongs to the builds."""
    if base.batch and base.batch == head.batch:
        return {}
    return changed_facts([base.facts], [head.facts])


def _described(place: tuple[str, str], count: int, facts: dict[str, Any]) -> UnlikeMachine:
    machine, config = place
    named = [
        f"{name} was {str(old)[:_LONGEST_VALUE]} at the base and {str(new)[:_LONGEST_VALUE]} "
        "at the head"
        for name, (old, new) in sorted(facts.items())
    ]
    if len(named) > _MOST_FACTS_NAMED + 1:
        named[_MOST_FACTS_NAMED:] = [f"{len(named) - _MOST_FACTS_NAMED} more facts differ"]
    where = machine if config == "default" else f"{machine} ({config})"
    return UnlikeMachine(
        machine=machine,
        config=config,
        series_count=count,
        facts=facts,
        reason=f"No verdict on {count} series of {where}: {'; '.join(named)}.",
    )
