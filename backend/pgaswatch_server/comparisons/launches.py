"""One commit's results by series: what each gave, and the timings that had dedicated cores."""

import math
from dataclasses import dataclass

import numpy as np
from sqlalchemy import ColumnElement, SmallInteger, Text, case, cast, func, null, select
from sqlalchemy.orm import Session

from pgaswatch.experiments.coverage import Outcome
from pgaswatch.experiments.samples_by_series import SMALLEST_VALUE
from pgaswatch_server.commits.revisions import nearest_measured
from pgaswatch_server.core.binary_fetch import BinaryFetch
from pgaswatch_server.models.commits import Commit
from pgaswatch_server.models.runs import IS_NOT_RETRACTED, Result, Run
from pgaswatch_server.models.series import Series
from pgaswatch_server.statistics.differences import Side
from pgaswatch_server.statistics.launches import Floats, Integers
from pgaswatch_server.web.series_filter import SeriesFilter

NAME = (Series.benchmark, Series.variant, Series.params, Series.ranks, Series.nodes, Series.metric)
_WHOLE_NAME = func.concat_ws(
    "\n", Series.machine, *(cast(column, Text) for column in NAME), Series.unit
)
_OUTCOME = case(
    (Result.status == "unsupported", Outcome.UNSUPPORTED.value),
    (Result.status != "ok", Outcome.FAILED.value),
    (Result.oversubscribed, Outcome.OVERSUBSCRIBED.value),
    (Result.disturbed, Outcome.DISTURBED.value),
    else_=Outcome.TIMED.value,
)
_LAUNCH = BinaryFetch(
    id=("i4", Series.id),
    run=("i4", Result.run_id),
    ranks=("i4", Series.ranks),
    is_lower_better=("?", Series.better == "lower"),
    muted=("?", Series.muted),
    control=("?", Result.control),
    outcome=("i2", cast(_OUTCOME, SmallInteger)),
    noise=("f8", func.coalesce(Series.noise, math.nan)),
    value=("f8", func.coalesce(Result.value, 0)),
)


@dataclass(frozen=True)
class Selection:
    commit: Commit
    series: SeriesFilter

    def nearest_measured(self, session: Session) -> "Selection":
        commit = nearest_measured(session, self.commit, self.series.machine, self.series.config)
        return Selection(commit, self.series)


class Launches:
    """Its public arrays have an entry for each series that has a result, of any status."""

    def __init__(self, session: Session, chosen: Selection, by_name: bool) -> None:
        """`by_name` is for comparing configs, whose series have the same names but other ids."""
        runs = select(Run.id, Run.machine, Run.config).where(Run.commit_id == chosen.commit.id)
        runs = runs.where(IS_NOT_RETRACTED)
        self._place_of = {run.id: (run.machine, run.config) for run in session.execute(runs)}
        self.places = set(self._place_of.values())
        self.conditions: list[ColumnElement[bool]] = [Result.run_id.in_(self._place_of.keys())]
        self.conditions += chosen.series.conditions()
        query = select(
            _LAUNCH.aggregate,
            func.array_agg(Series.benchmark),
            func.array_agg(_WHOLE_NAME) if by_name else null(),
        ).join_from(Result, Series)
        packed, benchmarks, names = session.execute(query.where(*self.conditions)).one()
        rows = _LAUNCH.unpack(packed)

        self.keys, first, series_of = np.unique(
            names or rows["id"].astype(int), return_index=True, return_inverse=True
        )
        self.ids, self.ranks = rows["id"][first], rows["ranks"][first]
        self.benchmarks = np.array(benchmarks or [], object)[first]
        self.muted = rows["muted"][first]
        self.controls = np.bincount(series_of, ~rows["control"], len(first)) == 0
        self.outcomes = np.zeros(len(first), int)
        np.maximum.at(self.outcomes, series_of, rows["outcome"].astype(int))
        self._runs = rows["run"][first]
        self._signs = np.where(rows["is_lower_better"][first], 1, -1)
        self._noise = rows["noise"][first].astype(float)

        is_timed = (rows["outcome"] == Outcome.TIMED) & ~rows["control"]
        series_of, values = series_of[is_timed], rows["value"][is_timed].astype(float)
        order = np.lexsort((values, series_of))
        self._series_of, self._values = series_of[order], values[order]
        self._counts = np.bincount(series_of, minlength=len(first))
        self._starts = self._counts.cumsum() - self._counts
        self.is_comparable = (self._counts > 0) & ~self.muted

    def place(self, index: int) -> tuple[str, str]:
        """A series' machine and config."""
        return self._place_of[int(self._runs[index])]

    def medians(self, chosen: Integers) -> Floats:
        starts, counts = self._starts[chosen], self._counts[chosen]
        low, high = self._values[starts + (counts - 1) // 2], self._values[starts + counts // 2]
        medians: Floats = (low + high) / 2
        return medians

    def side(self, chosen: Integers) -> Side:
        series_of, signs = self._series_of, self._signs[chosen]
        starts, counts = self._starts[chosen], self._counts[chosen]
        logs, medians = np.log(np.maximum(self._values, SMALLEST_VALUE)), self.medians(chosen)
        means = np.bincount(series_of, logs, len(self.keys)) / np.maximum(self._counts, 1)
        squares = np.bincount(series_of, (logs - means[series_of]) ** 2, len(self.keys))
        ends = signs * logs[starts], signs * logs[starts + counts - 1]
        return Side(
            median=signs * np.log(np.maximum(medians, SMALLEST_VALUE)),
            mean=signs * means[chosen],
            best=np.minimum(*ends),
            worst=np.maximum(*ends),
            is_zero=medians == 0,
            launches=counts.astype(float),
            squares=squares[chosen].astype(float),
            noise=self._noise[chosen],
        )
