"""Decides whether a change was caused by the machine or by the runtime."""

import math
from collections.abc import Sequence

from pgaswatch.statistics.constants import NOTABLE_CHANGE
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


def cause_of(change: Change, controls_moved_by: float | None) -> Cause:
    if change.control:
        return "machine"
    if controls_moved_by is None:
        # Launches that were interleaved in one allocation ran on the same machine state.
        return "unknown" if change.environment_changes and not change.in_batch else "runtime"
    excess = change.size - controls_moved_by
    least = max(math.log1p(NOTABLE_CHANGE), controls_moved_by / 2)
    return "runtime" if excess >= least else "machine"
