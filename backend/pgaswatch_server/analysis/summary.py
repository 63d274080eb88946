"""Writes an alert's one-sentence summary."""

import math
from collections.abc import Iterable

from pgaswatch.documents import DATED_LABEL
from pgaswatch.text.units import format_value, is_time_or_rate
from pgaswatch_server.alerts.schemas import BuildChanges
from pgaswatch_server.analysis.active_series import ActiveSeries
from pgaswatch_server.analysis.alert_candidates import AlertCandidate
from pgaswatch_server.models.alerts import Change
from pgaswatch_server.models.commits import Commit

_MOST_NAMED = 3
_RERUNS: dict[str | None, str] = {
    "confirmed": "and a re-run confirmed it",
    "not_reproduced": "but a re-run did not reproduce it",
}


def summarise(
    candidate: AlertCandidate,
    good: Commit,
    bad: Commit,
    active: ActiveSeries,
    dependencies: BuildChanges,
) -> str:
    who, largest = _who(candidate, good, bad), candidate.largest
    claims = _listed(f"“{name}”" for name in candidate.broken_claims)
    versions = _new_versions(dependencies)
    if largest.shape == "claim":
        return f"{', '.join([f'{who} broke the claim {claims}', *versions])}: {largest.message}."
    benchmarks = _listed(sorted({change.series.benchmark for change in candidate.leading}))
    scale = _scale(candidate.leading, active)
    if largest.kind == "failure":
        verb, _, cause = (largest.message or "").partition(": ")
        what = ", ".join([f"{who} made {benchmarks} {verb} {scale}", *versions])
        return f"{what}: {_short(cause, 200).rstrip('.')}."

    made = "may have made" if candidate.suspected or candidate.rerun == "not_reproduced" else "made"
    clauses = [f"{who} {made} {benchmarks} {_how_much(candidate)} {scale}"]
    if largest.machine_size:
        clauses.append("beyond what the machine did to the controls")
    if candidate.grows_with_scale:
        clauses.append("growing with scale")
    places = [f"in the {candidate.phase} phase"] if candidate.phase else []
    places += [f"on level {candidate.level}"] if candidate.level else []
    if places:
        clauses.append(" ".join(places))
    if claims:
        clauses.append(f"breaking the claim {claims}")
    if largest.pooled:
        clauses.append(f"on average over {len(candidate.leading)} series")
    clauses += versions
    if candidate.rerun in _RERUNS:
        clauses.append(_RERUNS[candidate.rerun])
    if largest.pooled:
        return f"{', '.join(clauses)}."
    return f"{', '.join(clauses)}: {_example(largest, candidate.leading)}."


def _who(candidate: AlertCandidate, good: Commit, bad: Commit) -> str:
    is_drift, noun = candidate.shape == "drift", "release" if bad.is_label else "commit"
    old, new = (_short(commit.short_name, 72) for commit in (good, bad))
    if candidate.cause == "machine":
        when = f"since {old}" if is_drift else f"at {new}"
        return f"A change of {candidate.machine} ({_machine_evidence(candidate)}) {when}"
    if is_drift:
        return f"A creep over the {len(candidate.likeliest)} {noun}s since {old}"
    # History may have gaps, so only git's own link shows that nothing lies between two commits.
    if len(candidate.likeliest) > 1 or bad.parents[:1] not in ([], [good.hash]):
        return f"A {noun} in {old}..{new}"
    doubt = ", or one near it," if len(candidate.possible) > 1 else ""
    if bad.is_label and new.startswith(DATED_LABEL):
        return f"A change on {new.removeprefix(DATED_LABEL)}{doubt}"
    subject = f" (“{_short(bad.subject, 72)}”)" if bad.subject.strip() and not bad.is_label else ""
    return f"{'Release' if bad.name else 'Commit'} {new}{subject}{doubt}"


def _new_versions(dependencies: BuildChanges) -> list[str]:
    """A clause, if any version is known on both sides."""
    versions = _listed(
        f"{name} ({_short(old, 40)} to {_short(new, 40)})"
        for name, (old, new) in dependencies.items()
        if old and new
    )
    return [f"with a new version of {versions}"] if versions else []


def _short(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _machine_evidence(candidate: AlertCandidate) -> str:
    facts = {
        key: values
        for change in candidate.changes
        for key, values in change.environment_changes.items()
    }
    if not facts:
        return "the controls moved too"
    return _listed([f"{key} went from {old} to {new}" for key, (old, new) in facts.items()])


def _how_much(candidate: AlertCandidate) -> str:
    largest = candidate.largest
    unit = largest.series.unit
    is_speed = is_time_or_rate(unit)
    worse, better = ("slower", "faster") if is_speed else ("worse", "better")
    direction = worse if largest.kind == "regression" else better
    if not (largest.before and largest.after):
        return direction
    varies = not largest.pooled and len({_amount(change) for change in candidate.leading}) > 1
    return f"{'up to ' if varies else ''}{_amount(largest)} {direction}"


def _amount(change: Change) -> str:
    factor = math.exp(min(change.size - change.machine_size, 700))
    rose = (change.kind == "regression") == (change.series.better == "lower")
    if factor >= 2:
        return f"{float(f'{factor:.2g}'):g}×"
    return f"{factor - 1 if rose else 1 - 1 / factor:.0%}"


def _scale(changes: list[Change], active: ActiveSeries) -> str:
    moved = sorted({change.series.ranks for change in changes})
    measured = active.ranks_like(change.series for change in changes)
    if len(moved) > 1 and all(ranks in moved for ranks in measured if ranks > moved[0]):
        return f"from {_ranks(moved[:1])} up"
    if len(moved) > _MOST_NAMED + 1:
        return f"at {len(moved)} rank counts between {moved[0]} and {moved[-1]}"
    return f"at {_ranks(moved)}"


def _example(change: Change, among: list[Change]) -> str:
    series = change.series
    variant = "" if series.variant == "default" else f"{series.variant} "
    settings = [f"{key}={value}" for key, value in sorted(series.params.items())]
    if any(other.series.ranks != series.ranks for other in among):
        settings.append(_ranks([series.ranks]))
    where = f" ({', '.join(settings)})" if settings else ""
    before, after = (
        format_value(median or 0, series.unit) for median in (change.before, change.after)
    )
    return f"{variant}{series.metric}{where} went from {before} to {after}"


def _ranks(counts: list[int]) -> str:
    return "1 rank" if counts == [1] else f"{_listed(map(str, counts))} ranks"


def _listed(items: Iterable[str]) -> str:
    names = list(items)
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
