"""How small a change the analysis reports in a series."""

import math

from pgaswatch.documents.amounts import AMOUNTS_FAMILY, MEMORY_THRESHOLD, is_exact
from pgaswatch.documents.counts import COUNT_THRESHOLD, COUNT_UNIT
from pgaswatch.statistics.constants import DEFAULT_THRESHOLD, OUTLIER
from pgaswatch.system.text.units import is_memory
from pgaswatch_server.platform.models.series import Series


def threshold_of(series: Series, of_project: float | None) -> float:
    """The project's own threshold is meant for timings."""
    if series.unit == COUNT_UNIT or is_exact(series.benchmark, series.metric):
        return series.smallest_change or COUNT_THRESHOLD
    if series.benchmark == AMOUNTS_FAMILY and is_memory(series.unit, series.metric):
        return series.smallest_change or MEMORY_THRESHOLD
    return series.smallest_change or of_project or DEFAULT_THRESHOLD


def detectable_change(series: Series, project_threshold: float | None) -> float | None:
    if series.muted or series.noise is None:
        return None
    by_noise = math.expm1(min((OUTLIER + 1) * series.noise, 700))
    return max(by_noise, threshold_of(series, project_threshold))
