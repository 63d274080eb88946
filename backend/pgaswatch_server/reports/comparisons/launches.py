"""One commit's results by series: what each gave, and the timings that had dedicated cores."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, SmallInteger, Text, and_, case, cast, func, null, select
from sqlalchemy.orm import Session

from pgaswatch.documents.amounts import AMOUNTS_FAMILY, EXACT_METRICS, FLOORS
from pgaswatch.statistics.experiments.coverage import Outcome
from pgaswatch.statistics.experiments.samples_by_series import SMALLEST_VALUE
from pgaswatch.statistics.model.differences import Side
from pgaswatch.statistics.model.launches import Floats, Integers
from pgaswatch_server.platform.core.binary_fetch import BinaryFetch
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.series_filter import SeriesFilter
from pgaswatch_server.results.runs.same_code import results_at, runs_at, stand_ins
from pgaswatch_server.results.series.joins import Joins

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
# Not 0, by which the verdicts divide.
_NO_NOISE = 1e-9
_IS_AMOUNT = Series.benchmark == AMOUNTS_FAMILY
_IS_EXACT = _IS_AMOUNT & Series.metric.in_(EXACT_METRICS)
_LAUNCH = BinaryFetch(
    id=("i4", Series.id),
    run=("i4", Result.run_id),
    ranks=("i4", Series.ranks),
    is_lower_better=("?", Series.better == "lower"),
    muted=("?", Series.muted),
    control=("?", Result.control),
    outcome=("i2", cast(_OUTCOME, SmallInteger)),
    noise=("f8", case((_IS_EXACT, _NO_NOISE), else_=func.coalesce(Series.noise, math.nan))),
    floor=("f8", case((_IS_AMOUNT, case(FLOORS, value=Series.metric, else_=0.0)), else_=0.0)),
    value=("f8", func.coalesce(Result.value, 0)),
)


@dataclass(frozen=True)
class Selection:
    commit: Commit
    series: SeriesFilter


class Setting(NamedTuple):
    """Where a run was measured."""

    place: tuple[str, str]
    """Its machine and config."""
    environment: str | None
    """As JSON."""
    batch: str | None

    @property
    def facts(self) -> dict[str, Any]:
        return json.loads(self.environment or "{}") or {}


class Launches:
    """Its public arrays have an entry for each series that has a result, of any status."""

    def __init__(self, session: Session, chosen: Selection, by_name: bool) -> None:
        """`by_name` is for comparing configs, whose series have the same names but other ids."""
        header = cast(Run.header["environment"], Text), Run.header["batch"].as_string()
        runs = select(Run.id, Run.machine, Run.config, *header)
        commit = chosen.commit
        wanted = chosen.series if Joins(session, commit.project_id).keep_places else None
        borrowed = any_of(chain.from_iterable(stand_ins(session, commit, wanted).values()))
        runs = runs.where(and_(*runs_at(commit, wanted)) | (Run.id == borrowed), IS_NOT_RETRACTED)
        self.settings = {
            run_id: Setting((machine, config), environment, batch)
            for run_id, machine, config, environment, batch in session.execute(runs)
        }
        self.places = {setting.place for setting in self.settings.values()}
        self.conditions: list[ColumnElement[bool]] = [results_at(session, commit, wanted)]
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
        self._floors = np.maximum(rows["floor"][first], SMALLEST_VALUE)

        is_timed = (rows["outcome"] == Outcome.TIMED) & ~rows["control"]
        series_of, values = series_of[is_timed], rows["value"][is_timed].astype(float)
        order = np.lexsort((values, series_of))
        self._series_of, self._values = series_of[order], values[order]
        self._run_of = rows["run"][is_timed][order]
        self._count_launches()

    def place(self, index: int) -> tuple[str, str]:
        """A series' machine and config."""
        return self.settings[int(self._runs[index])].place

    def settings_by_series(self) -> dict[Any, list[Setting]]:
        """Those in which each comparable series was timed, by its key."""
        found: dict[Any, dict[Setting, None]] = defaultdict(dict)
        for key, setting in self._timed_in():
            found[key][setting] = None
        return {key: list(found[key]) for key in self.keys[self.is_comparable].tolist()}

    def keep_only(self, settings: Mapping[Any, Sequence[Setting]]) -> None:
        """Drops the timings of the series in `settings` that were taken in any other."""
        kept = np.array(
            [setting in settings.get(key, [setting]) for key, setting in self._timed_in()], bool
        )
        self._series_of, self._values = self._series_of[kept], self._values[kept]
        self._run_of = self._run_of[kept]
        self._count_launches()

    def _timed_in(self) -> list[tuple[Any, Setting]]:
        keys, runs = self.keys[self._series_of].tolist(), self._run_of.tolist()
        return [(key, self.settings[run]) for key, run in zip(keys, runs, strict=True)]

    def _count_launches(self) -> None:
        self._counts = np.bincount(self._series_of, minlength=len(self.keys))
        self._starts = self._counts.cumsum() - self._counts
        self.is_comparable = (self._counts > 0) & ~self.muted

    def medians(self, chosen: Integers) -> Floats:
        starts, counts = self._starts[chosen], self._counts[chosen]
        low, high = self._values[starts + (counts - 1) // 2], self._values[starts + counts // 2]
        medians: Floats = (low + high) / 2
        return medians

    def side(self, chosen: Integers) -> Side:
        series_of, signs = self._series_of, self._signs[chosen]
        starts, counts = self._starts[chosen], self._counts[chosen]
        logs = np.log(np.maximum(self._values, self._floors[series_of]))
        medians = np.maximum(self.medians(chosen), self._floors[chosen])
        means = np.bincount(series_of, logs, len(self.keys)) / np.maximum(self._counts, 1)
        squares = np.bincount(series_of, (logs - means[series_of]) ** 2, len(self.keys))
        ends = signs * logs[starts], signs * logs[starts + counts - 1]
        return Side(
            median=signs * np.log(medians),
            mean=signs * means[chosen],
            best=np.minimum(*ends),
            worst=np.maximum(*ends),
            is_zero=medians == SMALLEST_VALUE,
            launches=counts.astype(float),
            squares=squares[chosen].astype(float),
            noise=self._noise[chosen],
        )
