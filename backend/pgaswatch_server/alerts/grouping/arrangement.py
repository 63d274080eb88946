"""Replays people's merges and splits. They move changes between alerts, and judge nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from pgaswatch.statistics.history.grouping import group_steps
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate, evidence_of
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.triage import AlertEvent


def arrange(
    matched: Mapping[int, AlertCandidate],
    events: Sequence[AlertEvent],
    joined_to: Mapping[int, int],
    timeline: Timeline,
) -> dict[int, list[AlertCandidate]]:
    """Each alert's parts: what it holds of each candidate."""
    held = {alert_id: list(candidate.changes) for alert_id, candidate in matched.items()}
    for event in events:
        own, other = held.setdefault(event.alert_id, []), event.details["alert"]
        if event.action == "merge":
            own += held.pop(other, [])
        else:
            chosen = {joined_to.get(series, series) for series in event.details["series"]}
            held[other] = [change for change in own if change.series_id in chosen]
            held[event.alert_id] = [change for change in own if change.series_id not in chosen]

    source = {change: key for key, candidate in matched.items() for change in candidate.changes}
    parts = defaultdict(list)
    for alert_id, changes in held.items():
        for key in dict.fromkeys(source[change] for change in changes):
            parts[alert_id].append(_part(matched[key], set(changes), timeline))
    return dict(parts)


def _part(whole: AlertCandidate, held: set[Change], timeline: Timeline) -> AlertCandidate:
    """As if only these changes had arrived."""
    changes = [change for change in whole.changes if change in held]
    if len(changes) == len(whole.changes):
        return whole
    own = [change for change in changes if change.shape == whole.shape] or changes
    groups = group_steps([found for change in own if (found := evidence_of(change, timeline))])
    part = replace(whole, kind=own[0].kind, shape=own[0].shape, changes=changes)
    part.likeliest = groups[0].likeliest
    part.possible = reduce(or_, (group.possible for group in groups))
    return part
