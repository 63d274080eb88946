"""Gives an alert its priority, and the reason in words. docs/detection.md has the rules."""

import math

from pgaswatch.statistics.thresholds import NOTABLE_CHANGE
from pgaswatch.system.text.changes import describe_size
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.schemas import Priority
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.alerts import Change

_LARGE, _NOTICEABLE = math.log(1.25), math.log1p(NOTABLE_CHANGE)
_MANY_SERIES = 5
_LEAST_CLARITY = 4.0
_LASTING_COMMITS = 8
# The impact is the root mean square of the change over the machine's series.
_NORMAL_IMPACT, _HIGH_IMPACT = 0.012, 0.05
# In a large suite, most commits move a few series, if only by moving code in memory.
_LARGE_SUITE = 700
# With this limit, a large change in one series matters however many others there are.
_MOST_SERIES = 1_500
_WEIGHT_AT_SCALE = 1.5


def priority_of(
    candidate: AlertCandidate, series_count: int, timeline: Timeline
) -> tuple[Priority, str]:
    """`series_count` is that of the machine's active series."""
    priority, reason = _by_measurements(candidate, series_count, timeline)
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
    if any(change.in_batch and _own_size(change) >= _LARGE for change in candidate.leading):
        return "Interleaved launches show a large step"
    if candidate.broken_claims and candidate.rerun != "not_reproduced":
        return "It broke a claim"
    return None


def _by_measurements(
    candidate: AlertCandidate, series_count: int, timeline: Timeline
) -> tuple[Priority, str]:
    if candidate.kind == "failure":
        return "high", "A benchmark stopped working"
    if candidate.rerun == "not_reproduced" and candidate.cause == "runtime":
        return "low", "A re-run did not reproduce it"
    clear = [change for change in candidate.leading if _is_clear(change)]
    if not clear:
        return "low", "No series shows it clearly above its own noise"
    lasting = [change for change in clear if _has_lasted(change, timeline)]
    if not lasting:
        return "low", f"It was gone within {_LASTING_COMMITS} commits"

    largest = max(lasting, key=_own_size)
    total = max(series_count, len(lasting))
    reason = f"{len(lasting):,} of the machine's {total:,} series clearly moved"
    if largest.before and largest.after:
        reason += f", by {'up to ' if len(lasting) > 1 else ''}{describe_size(largest.own_factor)}"
    suite = min(total, _MOST_SERIES)
    impact = math.hypot(*map(_own_size, lasting)) / math.sqrt(suite * max(suite / _LARGE_SUITE, 1))
    if candidate.grows_with_scale:
        impact *= _WEIGHT_AT_SCALE
        reason += ", growing with scale"
    large = sum(_own_size(change) >= _LARGE for change in lasting)
    if large >= _MANY_SERIES or (large and impact >= _HIGH_IMPACT):
        return "high", reason
    if _own_size(largest) < _NOTICEABLE and len(lasting) < _MANY_SERIES:
        return "low", f"{reason}, which is a small change"
    if impact < _NORMAL_IMPACT:
        return "low", f"{reason}, which is little among so many series"
    return "normal", reason


def _own_size(change: Change) -> float:
    return change.size - change.machine_size


def _is_clear(change: Change) -> bool:
    return change.in_batch or change.clarity >= _LEAST_CLARITY


def _has_lasted(change: Change, timeline: Timeline) -> bool:
    if change.returned_commit_id is None:
        return True
    return len(timeline.span(change.bad_commit_id, change.returned_commit_id)) >= _LASTING_COMMITS
