"""Asks of each change whether the machine, and not the commit, is to blame."""

import math
from collections.abc import Sequence

from pgaswatch_server.alerts.models import Change
from pgaswatch_server.alerts.schemas import Cause

# A change is the runtime's if it exceeds its controls' by this much, and by half of theirs.
_LEAST_EXCESS = math.log(1.04)


def machine_size(change: Change, simultaneous_controls: Sequence[Change]) -> float | None:
    """How far the controls most like the series moved the same way; None if none did."""
    alike = [
        control
        for control in simultaneous_controls
        if control.series.config == change.series.config
        and (control.kind, control.shape) == (change.kind, change.shape)
    ]
    for field in ("benchmark", "metric", "ranks", "params"):
        own = getattr(change.series, field)
        alike = [it for it in alike if getattr(it.series, field) == own] or alike
    return max((control.size for control in alike), default=None)


def cause_of(change: Change, controls_moved_by: float | None) -> Cause:
    if change.control:
        return "machine"
    if controls_moved_by is None:
        # Launches that took turns in one allocation had the same machine.
        return "machine" if change.environment_changes and not change.in_batch else "runtime"
    excess = change.size - controls_moved_by
    return "runtime" if excess >= max(_LEAST_EXCESS, controls_moved_by / 2) else "machine"
