"""Reads each series' median launch at each of some commits."""

from collections.abc import Mapping, Sequence

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.model.launches import Floats
from pgaswatch_server.platform.core.binary_fetch import BinaryFetch
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.runs import HAD_DEDICATED_CORES, Result

_LAUNCH = BinaryFetch(
    series=("i4", Result.series_id), run=("i4", Result.run_id), value=("f8", Result.value)
)


def median_launches(
    session: Session, series_ids: Sequence[int], column_of_run: Mapping[int, int]
) -> Floats:
    """A row for each of the sorted `series_ids`. NaN where no timing of the runtime counts."""
    query = select(_LAUNCH.aggregate).where(Result.run_id == any_of(column_of_run))
    query = query.where(Result.value > 0, HAD_DEDICATED_CORES, ~Result.control)
    launches = _LAUNCH.unpack(session.scalar(query.where(Result.series_id == any_of(series_ids))))

    run_ids, columns = np.array(sorted(column_of_run.items())).T
    medians = np.full((len(series_ids), columns.max() + 1), np.nan)
    cells = np.searchsorted(series_ids, launches["series"]) * medians.shape[1]
    cells += columns[run_ids.searchsorted(launches["run"])]
    order = np.lexsort((launches["value"], cells))
    values = launches["value"][order]
    filled, starts, counts = np.unique(cells[order], return_index=True, return_counts=True)
    medians.flat[filled] = (values[starts + (counts - 1) // 2] + values[starts + counts // 2]) / 2
    return medians
