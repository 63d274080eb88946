"""How small a change the analysis reports in a series."""

import math

from pgaswatch.documents.counts import COUNT_THRESHOLD, COUNT_UNIT
from pgaswatch.statistics.constants import DEFAULT_THRESHOLD, OUTLIER
from pgaswatch_server.platform.models.series import Series


def threshold_of(series: Series, of_project: float | None) -> float:
    default = COUNT_THRESHOLD if series.unit == COUNT_UNIT else of_project
    return series.smallest_change or default or DEFAULT_THRESHOLD


def detectable_change(series: Series, project_threshold: float | None) -> float | None:
    if series.muted or series.noise is None:
        return None
    by_noise = math.expm1(min((OUTLIER + 1) * series.noise, 700))
    return max(by_noise, threshold_of(series, project_threshold))
