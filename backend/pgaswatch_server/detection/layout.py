"""A benchmark's series share code, so their flips show when its layout changed, and by how much."""

from collections import Counter
from collections.abc import Sequence

from pgaswatch.statistics.constants import HINDSIGHT
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.tracks import Track
from pgaswatch_server.platform.models.alerts import Change


def allow_for_layout(
    changes: Sequence[Change], tracks: Sequence[Track], context: ChangeContext
) -> None:
    """Where most of what moved at a commit flipped, the rest may be first flips."""
    flips = [
        (track.span(flip.index - 1, flip.index), abs(flip.size))
        for track in tracks
        for flip in track.changes.flips
    ]
    steps = [change for change in changes if change.shape == "step" and change.kind != "failure"]
    alongside = Counter((step.bad_commit_id, step.kind) for step in steps)
    for step in steps if flips else []:
        span = context.timeline.span(step.good_commit_id, step.bad_commit_id)
        flipped = sum(span.overlaps(at) and 2 * size >= step.size for at, size in flips)
        if 2 * flipped >= alongside[step.bad_commit_id, step.kind]:
            step.layout_size = max(size for at, size in flips if at.bad <= span.bad + HINDSIGHT)
