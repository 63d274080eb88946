"""Series' results on a branch, as arrays: years of them must fit a worker's memory."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, get_args
from uuid import UUID

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Integer, SmallInteger, any_, case, cast, func, literal, select, tuple_
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import Status
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.core.binary_fetch import BinaryFetch
from pgaswatch_server.platform.models.runs import HAD_DEDICATED_CORES, IS_NOT_RETRACTED, Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.series.joins import Joins
from pgaswatch_server.results.series.node_kinds import NodeKinds, node_kinds_of

_STATUSES: tuple[Status, ...] = get_args(Status)
_OK, _UNSUPPORTED = _STATUSES.index("ok"), _STATUSES.index("unsupported")
_STATUS = case({name: code for code, name in enumerate(_STATUSES)}, value=Result.status)
_LAUNCH = BinaryFetch(
    run=("i4", Result.run_id),
    value=("f8", func.coalesce(Result.value, 0)),
    excess=("f8", Result.excess),
    status=("i2", cast(_STATUS, SmallInteger)),
    control=("?", Result.control),
    had_its_cores=("?", HAD_DEDICATED_CORES),
    has_details=("?", Result.details.is_not(None)),
)
_AS_KEPT = np.dtype([*_LAUNCH.fields, ("position", "i4"), ("batch", "i4"), ("kind", "i4")])
_MOST_LAUNCHES_A_QUERY = 500_000

Rows = NDArray[Any]


class Launch(NamedTuple):
    run_id: int
    started_at: datetime
    status: str
    value: float
    control: bool
    has_details: bool


@dataclass(eq=False)
class History:
    series: Series
    rows: Rows
    """One for each launch, by the commit's position and then by time. Batch 0 is none."""
    started_at: dict[int, datetime]
    node_kinds: Sequence[str]
    """The names that a row's `kind` refers to."""

    @property
    def launch_key(self) -> tuple[str, int, int]:
        """Equal for the series of a group that are measured in one launch."""
        return self.series.variant, self.series.ranks, self.series.nodes

    @property
    def timed_rows(self) -> Rows:
        """The successful launches that had dedicated cores."""
        is_timed = (self.rows["status"] == _OK) & self.rows["had_its_cores"]
        return self.rows if is_timed.all() else self.rows[is_timed]

    @property
    def failed_rows(self) -> Rows:
        return self.rows.compress(
            (self.rows["status"] != _OK) & (self.rows["status"] != _UNSUPPORTED)
        )

    @property
    def working_rows(self) -> Rows:
        return self.rows.compress(self.rows["status"] == _OK)

    def launches(self, rows: Rows) -> list[Launch]:
        fields = rows[["run", "status", "value", "control", "has_details"]].tolist()
        return [
            Launch(run, self.started_at[run], _STATUSES[status], *others)
            for run, status, *others in fields
        ]

    def by_position(self, rows: Rows) -> dict[int, list[Launch]]:
        found = defaultdict(list)
        for position, launch in zip(rows["position"].tolist(), self.launches(rows), strict=True):
            found[position].append(launch)
        return dict(found)

    def timed_at(self, position: int) -> list[Launch]:
        rows = self.timed_rows
        return self.launches(rows[rows["position"] == position])


class Runs:
    """A project's runs on one branch, and through them its series' histories."""

    def __init__(
        self,
        session: Session,
        project_id: int,
        timeline: Timeline,
        places: Collection[tuple[str, str]] | None = None,
    ) -> None:
        """`places` are the only machines and configs that will be asked for."""
        self._session, self._project_id, self._timeline = session, project_id, timeline
        query = select(Run.id, Run.commit_id, Run.started_at, Run.machine, Run.config, Run.batch)
        query = query.add_columns(Run.environment_hash)
        query = query.where(Run.project_id == project_id, Run.is_launched, IS_NOT_RETRACTED)
        if places is not None and Joins(session, project_id).keep_places:
            query = query.where(tuple_(Run.machine, Run.config).in_(places))
        query = query.order_by(Run.started_at, Run.uuid)
        self._runs = [
            run for run in session.execute(query) if run.commit_id in timeline.position_of
        ]
        self._runs.sort(key=lambda run: timeline.position_of[run.commit_id])
        self.position_of = {run.id: timeline.position_of[run.commit_id] for run in self._runs}
        self._started_at = {run.id: run.started_at for run in self._runs}

    def latest(self, machine: str, config: str, commits: int) -> dict[int, int]:
        """The position of each run of the newest commits that were measured there."""
        there = [run.id for run in self._runs if (run.machine, run.config) == (machine, config)]
        newest = set(sorted({self.position_of[run] for run in there})[-commits:])
        return {run: self.position_of[run] for run in there if self.position_of[run] in newest}

    def positions_at(self, machine: str, config: str, run_ids: Collection[int]) -> list[int]:
        there = (run.id for run in self._runs if (run.machine, run.config) == (machine, config))
        return [self.position_of[run] for run in there if run in run_ids]

    def histories(
        self, members: Sequence[Series], only_runs: Collection[int] | None = None
    ) -> list[History]:
        """Leaves out what lies before a series' baseline."""
        histories = []
        series_a_query = _MOST_LAUNCHES_A_QUERY // (len(only_runs or self._runs) + 1) + 1
        for start in range(0, len(members), series_a_query):
            some = members[start : start + series_a_query]
            packed = self._packed([series.id for series in some], only_runs)
            histories += [self._history(series, packed.get(series.id, b"")) for series in some]
        return histories

    def _packed(self, series_ids: list[int], only_runs: Collection[int] | None) -> dict[int, bytes]:
        query = select(Result.series_id, _LAUNCH.aggregate)
        query = query.where(Result.series_id == any_(literal(series_ids, ARRAY(Integer))))
        if only_runs is not None:
            query = query.where(Result.run_id == any_(literal(list(only_runs), ARRAY(Integer))))
        return dict(self._session.execute(query.group_by(Result.series_id)).all())

    @cached_property
    def node_kinds(self) -> NodeKinds:
        return node_kinds_of(self._session, self._runs)

    @cached_property
    def _lookup(self) -> tuple[Rows, Rows, dict[str, Rows]]:
        """Runs' ids in rising order, with each one's place in the history and its row's fields."""
        ids = np.array([*self.position_of, 2**31], dtype=np.int64)
        order = ids.argsort()
        numbers: dict[UUID | None, int] = {None: 0}
        batches = [numbers.setdefault(run.batch, len(numbers)) for run in self._runs]
        positions, kinds = self.position_of.values(), self.node_kinds.of_runs
        fields = {"position": [*positions, -1], "batch": [*batches, 0], "kind": [*kinds, 0]}
        return ids[order], order, {name: np.array(each)[order] for name, each in fields.items()}

    def _history(self, series: Series, packed: bytes) -> History:
        sent = _LAUNCH.unpack(packed)
        ids, places, of_runs = self._lookup
        found = ids.searchsorted(sent["run"])
        baseline = self._timeline.position_of_hash.get(series.baseline_commit, 0)
        kept = np.flatnonzero(
            (ids[found] == sent["run"]) & (of_runs["position"][found] >= baseline)
        )
        kept = kept[places[found[kept]].argsort()]
        rows = np.empty(len(kept), _AS_KEPT)
        for name, _ in _LAUNCH.fields:
            rows[name] = sent[name][kept]
        for name, values in of_runs.items():
            rows[name] = values[found[kept]]
        return History(series, rows, self._started_at, self.node_kinds.names)
