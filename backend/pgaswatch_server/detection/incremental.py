"""Incremental analysis of new runs, which reads the whole history of few series.

The detector runs only on series that moved recently. Other cases are left to a full analysis.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session, lazyload

from pgaswatch.statistics.constants import (
    DEFAULT_THRESHOLD,
    NEIGHBOURS,
    NOTABLE_CHANGE,
    SHORTEST_LEVEL,
    STRONG_LOG_ODDS,
)
from pgaswatch.statistics.history.screening import averages_of, has_stepped, may_have_changed
from pgaswatch.statistics.model.launches import Flags, Floats
from pgaswatch_server.detection.batch_steps import add_batch_steps
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.layout import allow_for_layout
from pgaswatch_server.detection.pools import pools_of
from pgaswatch_server.detection.replacing import exchange
from pgaswatch_server.detection.timings import sudden_changes
from pgaswatch_server.detection.tracks import tracks_of
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.series_groups import SeriesGroup, members_of
from pgaswatch_server.results.series.histories import History, Runs

# Screening looks for a step in this many of the newest commits, and reads some more.
_RECENT = 2 * NEIGHBOURS
_WINDOW = 2 * _RECENT + NEIGHBOURS


class IncrementalAnalysis:
    def __init__(self, session: Session, project: Project, timeline: Timeline) -> None:
        self._session, self._project, self._timeline = session, project, timeline

    def analyse(
        self, run_ids: Collection[int], groups: Collection[SeriesGroup]
    ) -> Iterator[SeriesGroup]:
        """Yields the series groups that need a full analysis before their alerts are right."""
        for place in {group[:2] for group in groups}:
            there = [group for group in groups if group[:2] == place]
            runs = Runs(self._session, self._project.id, self._timeline, [place])
            window = runs.latest(*place, _WINDOW)
            columns = sorted(set(window.values()))
            new = runs.positions_at(*place, run_ids)
            if new and (len(columns) < _WINDOW or min(new) < columns[-_RECENT]):
                yield from there
            elif new:
                yield from self._analyse_config(runs, there, window, columns, min(new))

    def _analyse_config(
        self,
        runs: Runs,
        groups: list[SeriesGroup],
        window: Collection[int],
        columns: list[int],
        oldest_new: int,
    ) -> set[SeriesGroup]:
        members = members_of(self._session, self._project.id, groups)
        unmuted = [series for group in members.values() for series in group if not series.muted]
        histories = runs.histories(unmuted, window)
        stored = self._stored_steps(unmuted)
        costs, with_stalls = _mean_costs(histories, columns)
        flags = np.zeros(len(histories), bool)
        for row, history in enumerate(histories):
            for change in stored.get(history.series.id, []):
                position = self._position_of(change)
                if change.evidence >= STRONG_LOG_ODDS and position < columns[-NEIGHBOURS]:
                    for matrix in (costs, with_stalls):
                        matrix[row, : np.searchsorted(columns, position)] = np.nan
                elif position >= columns[-_RECENT] and not change.pooled:
                    flags[row] = True
        threshold = min(self._project.smallest_change or 1, DEFAULT_THRESHOLD)
        new = len(columns) - columns.index(oldest_new)
        flags |= may_have_changed(costs, threshold, new)
        flags |= may_have_changed(with_stalls, NOTABLE_CHANGE, 0)

        unsettled = {_group_of(each) for each in histories if _sometimes_fails(each, columns)}
        unsettled |= _with_shared_steps(histories, costs, flags, threshold)
        moved = [histories[row] for row in np.flatnonzero(flags)]
        by_group = defaultdict(list)
        for history in runs.histories(
            [history.series for history in moved if _group_of(history) not in unsettled]
        ):
            by_group[_group_of(history)].append(tracks_of(history, self._project.smallest_change))
        context = ChangeContext(self._session, self._timeline)
        outdated: list[int] = []
        current: list[Change] = []
        with self._session.no_autoflush:
            for group in by_group.values():
                every_track = [track for tracks in group for track in tracks]
                for track in every_track:
                    add_batch_steps(track)
                found = {own[0].series.id: sudden_changes(own, context) for own in group if own}
                allow_for_layout(list(chain(*found.values())), every_track, context)
                for series_id, changes in found.items():
                    gone, written = self._merge(stored.get(series_id, []), changes, columns[0])
                    outdated += gone
                    current += written
        exchange(self._session, self._project.id, outdated, current)
        return unsettled

    def _stored_steps(self, members: Sequence[Series]) -> dict[int, list[Change]]:
        query = select(Change).where(Change.shape.in_(["step", "stall"]))
        query = query.where(Change.kind != "failure", Change.branch.is_(None))
        query = query.where(Change.series_id == any_of(series.id for series in members))
        steps = defaultdict(list)
        for change in self._session.scalars(query.options(lazyload(Change.series))):
            steps[change.series_id].append(change)
        return steps

    def _merge(
        self, stored: list[Change], found: list[Change], horizon: int
    ) -> tuple[list[int], list[Change]]:
        """What to delete and what to write. Old and pooled steps learn only of their reverts."""
        outdated, edited = [], []
        for old in stored:
            same = next((new for new in found if self._are_same(old, new)), None)
            if old.pooled or self._position_of(old) < horizon:
                if same:
                    found.remove(same)
                if same and old.returned_commit_id != same.returned_commit_id:
                    old.returned_commit_id = same.returned_commit_id
                    edited.append(old)
            else:
                if same:
                    same.evidence = max(same.evidence, old.evidence)
                outdated.append(old.id)
        return outdated, edited + [new for new in found if self._position_of(new) >= horizon]

    def _are_same(self, old: Change, new: Change) -> bool:
        first, second = (
            self._timeline.span(change.surely_good_commit_id, change.surely_bad_commit_id)
            for change in (old, new)
        )
        return (old.kind, old.shape) == (new.kind, new.shape) and bool(first & second)

    def _position_of(self, change: Change) -> int:
        return self._timeline.position_of.get(change.bad_commit_id, -1)


def _group_of(history: History) -> SeriesGroup:
    return SeriesGroup(history.series.machine, history.series.config, history.series.benchmark)


def _mean_costs(histories: Sequence[History], columns: list[int]) -> tuple[Floats, Floats]:
    """Of each series' launches at each commit: their typical samples, and all their samples."""
    timed = [history.timed_rows for history in histories]
    shape = len(histories), len(columns)
    rows = np.repeat(np.arange(len(timed)), [len(own) for own in timed])
    positions, values, excess, kinds = (
        np.concatenate([[], *(own[field] for own in timed)])
        for field in ("position", "value", "excess", "kind")
    )
    logarithms = np.log(np.maximum(values, 1e-300))
    # Each kind of node has a level of its own.
    _, tracks = np.unique(rows + len(timed) * kinds, return_inverse=True)
    order, counts = np.lexsort((logarithms, tracks)), np.bincount(tracks)
    logarithms -= logarithms[order][counts.cumsum() - (counts + 1) // 2][tracks]
    cells = rows * len(columns) + np.searchsorted(columns, positions)
    launches = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
    worse = np.array([[1 if each.series.better == "lower" else -1] for each in histories])
    typical, mean = (
        np.bincount(cells, each, launches.size).reshape(shape)
        * (worse.reshape(-1, 1) / np.where(launches, launches, np.nan))
        for each in (logarithms, logarithms + excess)
    )
    return typical, mean


def _sometimes_fails(history: History, columns: list[int]) -> bool:
    failed = set(history.failed_rows["position"].tolist())
    return bool(failed) and (len(failed) < len(columns) or len(history.working_rows) > 0)


def _with_shared_steps(
    histories: Sequence[History], costs: Floats, is_left_out: Flags, threshold: float
) -> set[SeriesGroup]:
    rows_of = defaultdict(list)
    for row, history in enumerate(histories):
        if not is_left_out[row] and len(history.rows):
            rows_of[_group_of(history)].append(row)
    pools = [
        (group, [rows[member] for member in pool])
        for group, rows in rows_of.items()
        for pool in pools_of([histories[row] for row in rows])
    ]
    if not pools:
        return set()
    averages = averages_of(costs, [rows for _, rows in pools])
    stepped = has_stepped(averages, threshold, SHORTEST_LEVEL)
    return {pools[index][0] for index in np.flatnonzero(stepped)}
