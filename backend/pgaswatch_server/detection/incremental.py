"""Incremental analysis of new runs, at a cost that does not grow with the history.

The detector runs only on series that moved recently. Other cases are left to a full analysis.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session, lazyload

from pgaswatch.statistics.history.change_points import MIN_SEGMENT_LENGTH
from pgaswatch.statistics.history.launches import Floats
from pgaswatch.statistics.history.screening import (
    Flags,
    averages_of,
    has_jumped,
    has_stepped,
    may_have_changed,
)
from pgaswatch.statistics.history.steps import DEFAULT_STEP_THRESHOLD
from pgaswatch.statistics.thresholds import NOTABLE_CHANGE
from pgaswatch_server.detection.batch_steps import DEVIATIONS_BETWEEN_BUILDS, BatchSteps
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.pools import STRONG_EVIDENCE, pools_of
from pgaswatch_server.detection.series_state import SeriesState
from pgaswatch_server.detection.timings import step_changes
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series_groups import SeriesGroup, members_of
from pgaswatch_server.results.series.histories import History, Runs

_WINDOW = 40
# Screening looks for a step only in this many of the window's newest commits.
_RECENT = 16
# Read for a series that moved. Only a full analysis sees that an older step was reverted.
_DEEP_WINDOW = 400


class IncrementalAnalysis:
    def __init__(self, session: Session, project: Project, timeline: Timeline) -> None:
        self._session, self._project, self._timeline = session, project, timeline
        self._runs = Runs(session, project.id, timeline)

    def analyse(
        self, run_ids: Collection[int], groups: Collection[SeriesGroup]
    ) -> Iterator[SeriesGroup]:
        """Yields the series groups that need a full analysis before their alerts are right."""
        for place in {group[:2] for group in groups}:
            there = [group for group in groups if group[:2] == place]
            window = self._runs.latest(*place, _WINDOW)
            columns = sorted(set(window.values()))
            new = self._runs.positions_at(*place, run_ids)
            if new and (len(columns) < _WINDOW or min(new) < columns[-_RECENT]):
                yield from there
            elif new:
                yield from self._analyse_config(there, window, columns, min(new))

    def _analyse_config(
        self,
        groups: list[SeriesGroup],
        window: Collection[int],
        columns: list[int],
        oldest_new: int,
    ) -> set[SeriesGroup]:
        members = members_of(self._session, self._project.id, groups)
        unmuted = [series for group in members.values() for series in group if not series.muted]
        histories = self._runs.histories(unmuted, window)
        stored = self._stored_steps(groups[0])
        means = _log_means(histories, columns)
        flags = np.zeros(len(histories), bool)
        machine, config = groups[0][:2]
        neighbours = self._runs.batch_neighbours(machine, config)
        if in_batches := [columns.index(new) for _, new in neighbours if new >= oldest_new]:
            # Looser than the rule for batch steps, since these values are means and not medians.
            flags |= has_jumped(
                means, in_batches, 0.8 * NOTABLE_CHANGE, 0.8 * DEVIATIONS_BETWEEN_BUILDS
            )
        for row, history in enumerate(histories):
            for change in stored.get(history.series.id, []):
                if change.evidence >= STRONG_EVIDENCE:
                    means[row, : np.searchsorted(columns, self._position_of(change))] = np.nan
                elif self._position_of(change) >= columns[-_RECENT] and not change.pooled:
                    flags[row] = True
        smallest = min(self._project.smallest_change or 1, DEFAULT_STEP_THRESHOLD)
        flags |= may_have_changed(means, smallest, NOTABLE_CHANGE)

        since = set(columns[columns.index(oldest_new) - 1 :])
        unsettled = {
            _group_of(history) for history in histories if _began_or_ceased_to_fail(history, since)
        }
        unsettled |= _with_shared_steps(histories, means, flags, smallest)
        moved = [histories[row] for row in np.flatnonzero(flags)]
        moved = [history for history in moved if _group_of(history) not in unsettled]
        context = ChangeContext(self._session, self._timeline)
        deep = self._runs.latest(machine, config, _DEEP_WINDOW)
        states = [
            state
            for history in self._runs.histories([history.series for history in moved], deep)
            if (state := SeriesState.of(history, self._project.smallest_change))
        ]
        self._add_batch_steps(states, histories, machine)
        with self._session.no_autoflush:
            for state in states:
                found = list(step_changes(state, context))
                self._merge(stored.get(state.series.id, []), found, columns[0])
        return unsettled

    def _add_batch_steps(
        self, states: list[SeriesState], recent: list[History], machine: str
    ) -> None:
        """`recent` has every series, since those that did not move show the noise too."""
        members = defaultdict(list)
        for history in recent:
            members[_group_of(history)].append(history)
        comparisons = self._runs.comparisons_in_batches(machine)
        finders = {group: BatchSteps(own, comparisons) for group, own in members.items()}
        for state in states:
            finders[_group_of(state.history)].examine(state)
        for finder in finders.values():
            finder.add_to_states()

    def _stored_steps(self, group: SeriesGroup) -> dict[int, list[Change]]:
        query = select(Change).where(Change.shape == "step", Change.kind != "failure")
        query = query.where(Change.branch.is_(None)).where(
            Change.series.has(
                project_id=self._project.id, machine=group.machine, config=group.config
            )
        )
        steps = defaultdict(list)
        for change in self._session.scalars(query.options(lazyload(Change.series))):
            steps[change.series_id].append(change)
        return steps

    def _merge(self, stored: list[Change], found: list[Change], horizon: int) -> None:
        """For old and pooled steps, updates only whether they were reverted."""
        for old in stored:
            same = next((new for new in found if self._are_same(old, new)), None)
            if old.pooled or self._position_of(old) < horizon:
                if same:
                    old.returned_commit_id = same.returned_commit_id
                    found.remove(same)
            else:
                if same:
                    same.evidence = max(same.evidence, old.evidence)
                self._session.delete(old)
        self._session.add_all(new for new in found if self._position_of(new) >= horizon)

    def _are_same(self, old: Change, new: Change) -> bool:
        first, second = (
            self._timeline.span(change.surely_good_commit_id, change.surely_bad_commit_id)
            for change in (old, new)
        )
        return old.kind == new.kind and bool(first & second)

    def _position_of(self, change: Change) -> int:
        return self._timeline.position_of.get(change.bad_commit_id, -1)


def _group_of(history: History) -> SeriesGroup:
    return SeriesGroup(history.series.machine, history.series.config, history.series.benchmark)


def _log_means(histories: Sequence[History], columns: list[int]) -> Floats:
    """The mean logarithm of each series' launches at each commit."""
    timed = [history.timed_rows for history in histories]
    shape = len(histories), len(columns)
    rows = np.repeat(np.arange(len(timed)), [len(own) for own in timed])
    positions = np.concatenate([[], *(own["position"] for own in timed)])
    estimates = np.concatenate([[], *(own["estimate"] for own in timed)])
    cells = rows * len(columns) + np.searchsorted(columns, positions)
    sums = np.bincount(cells, np.log(np.maximum(estimates, 1e-300)), shape[0] * shape[1])
    counts = np.bincount(cells, minlength=len(sums))
    return (sums / np.where(counts, counts, np.nan)).reshape(shape)


def _began_or_ceased_to_fail(history: History, positions: set[int]) -> bool:
    failed = history.failed_rows["position"]
    if not len(failed):
        return False
    broken = set(failed.tolist()) - set(history.working_rows["position"].tolist())
    return bool(positions & broken and positions - broken)


def _with_shared_steps(
    histories: Sequence[History], means: Floats, is_left_out: Flags, smallest: float
) -> set[SeriesGroup]:
    rows_of = defaultdict(list)
    for row, history in enumerate(histories):
        if not is_left_out[row] and len(history.rows):
            rows_of[_group_of(history)].append(row)
    worse = np.array([[1 if history.series.better == "lower" else -1] for history in histories])
    pools = [
        (group, [rows[member] for member in pool])
        for group, rows in rows_of.items()
        for pool in pools_of([histories[row] for row in rows])
    ]
    if not pools:
        return set()
    averages = averages_of(means * worse, [rows for _, rows in pools])
    stepped = has_stepped(averages, smallest, MIN_SEGMENT_LENGTH)
    return {pools[index][0] for index in np.flatnonzero(stepped)}
