"""One commit's timings by series, without controls and oversubscribed or disturbed launches."""

import math
from dataclasses import dataclass

import numpy as np
from sqlalchemy import ColumnElement, Text, cast, func, null, select
from sqlalchemy.orm import Session

from pgaswatch_server.core.binary_fetch import BinaryFetch
from pgaswatch_server.models.commits import Commit
from pgaswatch_server.models.runs import HAD_DEDICATED_CORES, Result, Run
from pgaswatch_server.models.series import Series
from pgaswatch_server.statistics.differences import Side
from pgaswatch_server.statistics.launches import Integers
from pgaswatch_server.web.series_filter import SeriesFilter

NAME = (Series.benchmark, Series.variant, Series.params, Series.ranks, Series.nodes, Series.metric)
_WHOLE_NAME = func.concat_ws(
    "\n", Series.machine, *(cast(column, Text) for column in NAME), Series.unit
)
_LAUNCH = BinaryFetch(
    id=("i4", Series.id),
    ranks=("i4", Series.ranks),
    is_lower_better=("?", Series.better == "lower"),
    noise=("f8", func.coalesce(Series.noise, math.nan)),
    value=("f8", Result.value),
)


@dataclass(frozen=True)
class Selection:
    commit: Commit
    series: SeriesFilter


class Launches:
    """Its public arrays have an entry for each series."""

    def __init__(self, session: Session, chosen: Selection, by_name: bool) -> None:
        """`by_name` is for comparing configs, whose series have the same names but other ids."""
        runs = session.scalars(select(Run.id).where(Run.commit_id == chosen.commit.id)).all()
        self.conditions: list[ColumnElement[bool]] = [Result.run_id.in_(runs), ~Result.control]
        self.conditions += [~Series.muted, *chosen.series.conditions()]
        query = select(
            _LAUNCH.aggregate,
            func.array_agg(Series.benchmark),
            func.array_agg(_WHOLE_NAME) if by_name else null(),
        ).join_from(Result, Series)
        query = query.where(*self.conditions, Result.value > 0, HAD_DEDICATED_CORES)
        packed, benchmarks, names = session.execute(query).one()
        rows = _LAUNCH.unpack(packed)

        self.keys, first, self._series_of = np.unique(
            names or rows["id"].astype(int), return_index=True, return_inverse=True
        )
        self.ids, self.ranks = rows["id"][first], rows["ranks"][first]
        self.benchmarks = np.array(benchmarks or [], object)[first]
        self.signs = np.where(rows["is_lower_better"][first], 1, -1)
        self._noise = rows["noise"][first].astype(float)
        self._badness = np.log(rows["value"]) * self.signs[self._series_of]

    def side(self, chosen: Integers) -> Side:
        series_of, counts = self._series_of, np.bincount(self._series_of)
        ordered = self._badness[np.lexsort((self._badness, series_of))]
        starts = counts.cumsum() - counts
        means = np.bincount(series_of, self._badness) / counts
        return Side(
            median=(ordered[starts + (counts - 1) // 2] + ordered[starts + counts // 2])[chosen]
            / 2,
            best=ordered[starts][chosen],
            worst=ordered[starts + counts - 1][chosen],
            launches=counts[chosen].astype(float),
            squares=np.bincount(series_of, (self._badness - means[series_of]) ** 2)[chosen].astype(
                float
            ),
            noise=self._noise[chosen],
        )
