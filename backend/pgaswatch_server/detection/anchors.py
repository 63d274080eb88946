"""A commit that was launched in two batches shows how far the machine moved between them."""

from collections.abc import Iterator

import numpy as np

from pgaswatch.statistics.model.change_points import ChangePoint
from pgaswatch_server.detection.tracks import Track


def anchor_size(track: Track, step: ChangePoint) -> float | None:
    """How much of the step one build shows, from a batch before it to a batch after it.

    None if no commit beside it was launched in batches of both sides.
    """
    if not track.rows["batch"].any():
        return None
    shifts = [
        shift
        for index in range(step.earliest - 1, step.latest + 1)
        for shift in _shifts_at(track, index)
    ]
    return max((shift if step.size > 0 else -shift for shift in shifts), default=None)


def _shifts_at(track: Track, index: int) -> Iterator[float]:
    """From the batch that it shares with the commits before it, to that with the ones after it."""
    own = track.rows_of(index, index + 1)
    batches, costs = track.rows["batch"][own], track.launches.costs[own]
    ordered = list(dict.fromkeys(batches[batches > 0].tolist()))
    if len(ordered) < 2:
        return
    earlier, later = (
        set(track.rows["batch"][track.rows_of(at, at + 1)].tolist())
        for at in (index - 1, index + 1)
    )
    # A batch that neither neighbour has is the one in which the commit itself was new.
    ordered.sort(key=lambda batch: (batch in later) - (batch in earlier))
    old, new = ordered[0], ordered[-1]
    if old in earlier - later or new in later - earlier:
        yield float(np.median(costs[batches == new]) - np.median(costs[batches == old]))
