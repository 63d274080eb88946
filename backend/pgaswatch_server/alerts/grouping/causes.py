"""Decides whether a change was caused by the machine, the layout or the runtime."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median

from pgaswatch.documents.counts import COUNT_UNIT
from pgaswatch.statistics.constants import NOTABLE_CHANGE
from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.alerts.schemas import Cause
from pgaswatch_server.platform.models.alerts import Change


def machine_size(change: Change, simultaneous_controls: Sequence[Change]) -> float | None:
    """The size of the same change in the most similar controls. None if no control changed."""
    alike = [
        control
        for control in simultaneous_controls
        if control.series.config == change.series.config
        and (control.kind, control.shape) == (change.kind, change.shape)
    ]
    for field in ("benchmark", "metric", "ranks", "params"):
        own = getattr(change.series, field)
        alike = [control for control in alike if getattr(control.series, field) == own] or alike
    return max((control.size for control in alike), default=None)


def anchor_sizes(spans: Mapping[Change, Span]) -> dict[Change, float]:
    """For the steps between two batches: how far the machine moved, if it explains most of them.

    An anchor has few launches, so all the series that moved alike decide together.
    """
    anchored: defaultdict[object, defaultdict[Span, list[Change]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for change, span in spans.items():
        if change.shape == "step" and change.size and not change.in_batch:
            anchored[change.series.config, change.kind][span].append(change)
    sizes: dict[Change, float] = {}
    for by_span in anchored.values():
        with_anchor = [
            (span, alike)
            for span, alike in by_span.items()
            if any(each.anchor_size is not None for each in alike)
        ]
        for span, changes in by_span.items():
            near = [each for other, alike in with_anchor if other.overlaps(span) for each in alike]
            seen = [(each.anchor_size, each.size) for each in near if each.anchor_size is not None]
            if seen and median(shift / size for shift, size in seen) > 1 / 2:
                usual = median(shift for shift, _ in seen)
                sizes |= {each: max(usual, each.anchor_size or 0) for each in changes}
    return sizes


def is_of_a_count(change: Change) -> bool:
    return change.series.unit == COUNT_UNIT


def cause_of(change: Change, machine_moved_by: float | None, has_same_work: bool) -> Cause:
    """`has_same_work` is true if neither its code nor its benchmark's counts changed."""
    if change.control:
        return "machine"
    if has_same_work:
        return "machine" if machine_moved_by or change.environment_changes else "layout"
    if machine_moved_by is None:
        # Launches that were interleaved in one allocation ran on the same machine state.
        is_tied = change.in_batch or change.anchor_size is not None
        return "unknown" if change.environment_changes and not is_tied else "runtime"
    excess = change.size - machine_moved_by
    least = max(math.log1p(NOTABLE_CHANGE), machine_moved_by / 2)
    return "runtime" if excess >= least else "machine"
