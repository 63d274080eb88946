"""Ranks an alert by the lower ends of its changes' intervals, and gives the reason in words."""

import math

from pgaswatch.statistics.constants import LARGE_CHANGE, SMALLEST_POOL
from pgaswatch.statistics.model.budget import beyond_layout
from pgaswatch.system.text.changes import describe_size
from pgaswatch.system.text.units import is_bytes
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.grouping.causes import is_of_a_count
from pgaswatch_server.alerts.schemas import Priority

_LARGE = math.log1p(LARGE_CHANGE)


def priority_of(candidate: AlertCandidate, series_count: int) -> tuple[Priority, str]:
    """`series_count` is that of the machine's active series."""
    if candidate.cause == "layout":
        return "low", "The code that its series can run is the same."
    if candidate.is_between_batches:
        return "low", "One build moved as much from one batch to the next."
    priority, reason = _by_measurements(candidate, series_count)
    if priority == "low" and (proof := _proof(candidate)):
        priority, reason = "normal", proof
    elif priority != "low" and candidate.rerun == "confirmed":
        reason += ", and a re-run confirmed it"
    if priority == "high" and candidate.kind == "improvement":
        return "normal", f"{reason}, but it is an improvement."
    if priority == "high" and candidate.cause == "machine":
        return "normal", f"{reason}, but the machine is the cause."
    return priority, f"{reason}."


def _proof(candidate: AlertCandidate) -> str | None:
    """What makes an alert worth a look, however few series it has."""
    if candidate.rerun == "confirmed":
        return "A re-run confirmed it"
    if candidate.rerun == "not_reproduced":
        return None
    if is_bytes(candidate.headline.series.unit) and candidate.headline.least_size > 0:
        return "It is a change of memory or size, which no layout explains"
    if any(change.in_batch and change.least_size >= _LARGE for change in candidate.leading):
        return "Interleaved launches show a large step"
    return "It broke a claim" if candidate.broken_claims else None


def _by_measurements(candidate: AlertCandidate, series_count: int) -> tuple[Priority, str]:
    if candidate.rerun == "not_reproduced" and candidate.cause == "runtime":
        # The failures did happen, whatever caused them.
        return "normal" if candidate.kind == "failure" else "low", "A re-run did not reproduce it"
    if candidate.kind == "failure":
        sometimes = candidate.headline.is_intermittent
        return "high", f"A benchmark {'fails now and then' if sometimes else 'stopped working'}"
    sure = [change for change in candidate.leading if change.least_size > 0]
    if not sure:
        if any(change.layout_size for change in candidate.leading):
            return "low", "Related series flipped at the same commit, as after a new layout"
        return "low", "No series shows it clearly above its own noise"

    largest, total = max(sure, key=lambda change: change.least_size), max(series_count, len(sure))
    reason = f"{len(sure):,} of the machine's {total:,} series moved"
    if largest.before and largest.after:
        least = describe_size(math.exp(min(largest.least_size, 700)))
        reason += f", {'one of them ' * (len(sure) > 1)}by at least {least}"
    times = beyond_layout([change.least_size for change in sure], total)
    large = sum(
        change.size - change.machine_size >= _LARGE <= 2 * change.least_size for change in sure
    )
    if large >= SMALLEST_POOL or (times >= 2 and largest.least_size >= _LARGE):
        return "high", reason
    if times >= 1 or any(map(is_of_a_count, sure)):
        return "normal", reason
    return "low", f"{reason}, which a new layout of the code could do among so many series"
