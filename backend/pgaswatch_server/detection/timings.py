"""The changes in the timings of a series, over all its kinds of node."""

import math
from collections.abc import Iterator, Sequence

from pgaswatch.statistics.constants import HINDSIGHT, NEIGHBOURS, NOTABLE_CHANGE, SHORTEST_LEVEL
from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.drift import drift_change
from pgaswatch_server.detection.schemas import OnNodeKind
from pgaswatch_server.detection.stalls import stall_changes
from pgaswatch_server.detection.steps import step_changes
from pgaswatch_server.detection.tracks import Track
from pgaswatch_server.platform.models.alerts import Change


def sudden_changes(tracks: Sequence[Track], context: ChangeContext) -> list[Change]:
    """The steps and stalls. One that shows on several kinds of node is one change."""
    found = [
        (track, change)
        for track in tracks
        for change in (*step_changes(track, context), *stall_changes(track, context))
    ]
    if len(tracks) == 1:
        return [change for _, change in found]
    merged: dict[Change, set[Track]] = {}
    # The figures are those of the kind that the chart shows most of beside the change.
    for track, change in sorted(found, key=lambda pair: -_commits_near(pair[0], pair[1], context)):
        alike = (other for other in merged if track not in merged[other])
        if same := next((other for other in alike if _are_same(change, other, context)), None):
            _absorb(same, change, context)
        merged.setdefault(same or change, set()).add(track)
    for change in (change for change in merged if change.shape == "step" and not change.pooled):
        kinds = [each.model_dump() for each in _on_each_kind(change, tracks, context)]
        change.node_kinds = kinds if len(kinds) > 1 else []
    return list(merged)


def gradual_changes(tracks: Sequence[Track], context: ChangeContext, pinned: int) -> list[Change]:
    """The drift on the kind of node that shows it best, if any does."""
    accepted = context.timeline.position_of_hash.get(tracks[0].series.accepted_commit, 0)
    since = max(pinned, accepted, context.timeline.shared - 1)
    drifts = [change for track in tracks if (change := drift_change(track, since, context))]
    return sorted(drifts, key=lambda change: change.evidence)[-1:]


def _commits_near(track: Track, change: Change, context: ChangeContext) -> int:
    position = context.timeline.position_of[change.bad_commit_id]
    return int((abs(track.positions - position) < HINDSIGHT).sum())


def _are_same(one: Change, other: Change, context: ChangeContext) -> bool:
    is_alike = (one.kind, one.shape) == (other.kind, other.shape)
    return is_alike and bool(context.possible(one) & context.possible(other))


def _absorb(kept: Change, other: Change, context: ChangeContext) -> None:
    """Each kind of node saw other commits, so together they narrow the range."""
    timeline, possible = context.timeline, context.possible(kept) & context.possible(other)
    likeliest = possible
    for change in (kept, other):
        likeliest = (
            likeliest & timeline.span(change.good_commit_id, change.bad_commit_id) or likeliest
        )
    context.place(kept, likeliest, possible)
    kept.evidence += other.evidence
    returned = kept.returned_commit_id, other.returned_commit_id
    kept.returned_commit_id = (
        None if None in returned else min(returned, key=lambda at: timeline.position_of[at or 0])
    )


def _on_each_kind(
    change: Change, tracks: Sequence[Track], context: ChangeContext
) -> Iterator[OnNodeKind]:
    """Those that were measured often enough on both sides to tell."""
    span: Span = context.possible(change)
    for track in tracks:
        good, bad = track.positions.searchsorted([span.good + 1, span.bad]).tolist()
        if min(good, len(track) - bad) < SHORTEST_LEVEL:
            continue
        sides = slice(max(good - NEIGHBOURS, 0), good), slice(bad, bad + NEIGHBOURS)
        old, new = (track.launches.level(side.start, side.stop) for side in sides)
        moved = (new - old) * (1 if change.kind == "regression" else -1)
        before, after = map(track.value, sides)
        has_moved = moved >= min(change.size / 2, math.log1p(NOTABLE_CHANGE))
        yield OnNodeKind(name=track.node_kind(bad), before=before, after=after, has_moved=has_moved)
