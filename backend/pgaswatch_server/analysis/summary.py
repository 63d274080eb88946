"""The alert's one sentence."""

from collections.abc import Iterable, Sequence
from textwrap import shorten

from pgaswatch.units import format_value
from pgaswatch_server.alerts.models import Change
from pgaswatch_server.analysis.findings import Finding
from pgaswatch_server.commits.models import Commit
from pgaswatch_server.series.models import Series
from pgaswatch_server.statistics.attribution import step_size

_TIME_UNITS = {"s", "sec", "seconds", "ms", "us", "µs", "ns"}
_MOST_NAMED = 3


def summarise(finding: Finding, good: Commit, bad: Commit, watched: Sequence[Series]) -> str:
    changes = [change for change in finding.changes if not change.control] or finding.changes
    largest = max(changes, key=lambda change: step_size(change.before, change.after))
    benchmarks = _listed(sorted({change.series.benchmark for change in changes}))
    effect = f"{benchmarks} {_how_much(finding, changes, largest)} {_scale(changes, watched)}"
    if finding.phase:
        effect += f", in the {finding.phase} phase"

    if finding.cause == "machine":
        who = f"A change of {finding.machine} ({_machine_evidence(finding)}) at {bad.hash[:7]}"
    else:
        who = _suspect(finding, good, bad)
    return f"{who} made {effect}: {_example(largest)}."


def _suspect(finding: Finding, good: Commit, bad: Commit) -> str:
    # History may have gaps, so only git's own link shows that nothing lies between two commits.
    if len(finding.likeliest) > 1 or bad.parents[:1] not in ([], [good.hash]):
        return f"A commit in {good.hash[:7]}..{bad.hash[:7]}"
    subject = f" (“{shorten(bad.subject, 72, placeholder='…')}”)" if bad.subject.strip() else ""
    doubt = ", or one near it," if len(finding.possible) > 1 else ""
    return f"Commit {bad.hash[:7]}{subject}{doubt}"


def _machine_evidence(finding: Finding) -> str:
    facts = {
        key: it for change in finding.changes for key, it in change.environment_changes.items()
    }
    if not facts:
        return "the controls moved too"
    return _listed([f"{key} went from {old} to {new}" for key, (old, new) in facts.items()])


def _how_much(finding: Finding, changes: list[Change], largest: Change) -> str:
    unit = largest.series.unit
    is_speed = unit in _TIME_UNITS or unit.endswith(("/s", "/sec"))
    worse, better = ("slower", "faster") if is_speed else ("worse", "better")
    direction = worse if finding.kind == "regression" else better
    if not (largest.before and largest.after):
        return direction
    amounts = {_amount(change) for change in changes if change.before and change.after}
    return f"{'up to ' if len(amounts) > 1 else ''}{_amount(largest)} {direction}"


def _amount(change: Change) -> str:
    factor = max(change.after / change.before, change.before / change.after)
    return f"{factor:.1f}×" if factor >= 2 else f"{abs(change.after / change.before - 1):.0%}"


def _scale(changes: list[Change], watched: Sequence[Series]) -> str:
    moved = sorted({change.series.ranks for change in changes})
    measurements = {_measurement(change.series) for change in changes}
    measured = {series.ranks for series in watched if _measurement(series) in measurements}
    if len(moved) > 1 and all(ranks in moved for ranks in measured if ranks > moved[0]):
        return f"from {_ranks(moved[:1])} up"
    if len(moved) > _MOST_NAMED + 1:
        return f"at {len(moved)} rank counts between {moved[0]} and {moved[-1]}"
    return f"at {_ranks(moved)}"


def _measurement(series: Series) -> tuple[str, ...]:
    return series.config, series.benchmark, series.variant, series.metric


def _example(change: Change) -> str:
    series = change.series
    variant = "" if series.variant == "default" else f"{series.variant} "
    settings = [f"{key}={value}" for key, value in sorted(series.params.items())]
    where = ", ".join([*settings, _ranks([series.ranks])])
    before, after = (format_value(level, series.unit) for level in (change.before, change.after))
    return f"{variant}{series.metric} ({where}) went from {before} to {after}"


def _ranks(counts: list[int]) -> str:
    return "1 rank" if counts == [1] else f"{_listed(map(str, counts))} ranks"


def _listed(items: Iterable[str]) -> str:
    names = list(items)
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
