"""Analyses new runs of a long history at a cost that does not grow with it.

Only series that have moved lately meet the detector. What that cannot settle goes to a review.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session, lazyload

from pgaswatch_server.alerts.models import Change
from pgaswatch_server.analysis.batch_steps import DEVIATIONS_BETWEEN_BUILDS, BatchSteps
from pgaswatch_server.analysis.explaining import Explainer
from pgaswatch_server.analysis.pools import STANDS_ALONE, pools_of
from pgaswatch_server.analysis.timings import step_changes
from pgaswatch_server.analysis.tracks import Track
from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.projects.models import Project
from pgaswatch_server.series.families import Family, members_of
from pgaswatch_server.series.histories import History, Runs
from pgaswatch_server.statistics.cuts import SHORTEST_STRETCH
from pgaswatch_server.statistics.launches import Floats
from pgaswatch_server.statistics.screening import (
    Flags,
    averages_of,
    deserves_a_look,
    has_jumped,
    has_stepped,
)
from pgaswatch_server.statistics.steps import LARGE_CHANGE, SMALLEST_CHANGE

_WINDOW = 40
# Of the window's commits. A step before them is no longer screened for.
_RECENT = 16
# For a series that moved. Only the review learns that an older step was taken back.
_DEEP_WINDOW = 400


class QuickLook:
    def __init__(self, session: Session, project: Project, timeline: Timeline) -> None:
        self._session, self._project, self._timeline = session, project, timeline
        self._runs = Runs(session, project.id, timeline)

    def at(self, run_ids: Collection[int], families: Collection[Family]) -> Iterator[Family]:
        """Yields the families that need a review before their alerts are right."""
        for place in {family[:2] for family in families}:
            there = [family for family in families if family[:2] == place]
            window = self._runs.latest(*place, _WINDOW)
            columns = sorted(set(window.values()))
            new = self._runs.positions_at(*place, run_ids)
            if new and (len(columns) < _WINDOW or min(new) < columns[-_RECENT]):
                yield from there
            elif new:
                yield from self._look(there, window, columns, min(new))

    def _look(
        self, families: list[Family], window: Collection[int], columns: list[int], oldest_new: int
    ) -> set[Family]:
        members = members_of(self._session, self._project.id, families)
        heard = [series for family in members.values() for series in family if not series.muted]
        histories = self._runs.histories(heard, window)
        stored = self._stored_steps(families[0])
        levels = _levels(histories, columns)
        flags = np.zeros(len(histories), bool)
        machine, config = families[0][:2]
        neighbours = self._runs.batch_neighbours(machine, config)
        if in_batches := [columns.index(new) for _, new in neighbours if new >= oldest_new]:
            # Looser than the rule itself, since these levels are means and not medians.
            flags |= has_jumped(
                levels, in_batches, 0.8 * LARGE_CHANGE, 0.8 * DEVIATIONS_BETWEEN_BUILDS
            )
        for row, history in enumerate(histories):
            for change in stored.get(history.series.id, []):
                if change.evidence >= STANDS_ALONE:
                    levels[row, : np.searchsorted(columns, self._position_of(change))] = np.nan
                elif self._position_of(change) >= columns[-_RECENT] and not change.pooled:
                    flags[row] = True
        smallest = min(self._project.smallest_change or 1, SMALLEST_CHANGE)
        flags |= deserves_a_look(levels, smallest, LARGE_CHANGE)

        since = set(columns[columns.index(oldest_new) - 1 :])
        unsettled = {_family_of(it) for it in histories if _began_or_ceased_to_fail(it, since)}
        unsettled |= _with_shared_steps(histories, levels, flags, smallest)
        moved = [histories[row] for row in np.flatnonzero(flags)]
        moved = [history for history in moved if _family_of(history) not in unsettled]
        explainer = Explainer(self._session, self._timeline)
        deep = self._runs.latest(machine, config, _DEEP_WINDOW)
        tracks = [
            track
            for history in self._runs.histories([history.series for history in moved], deep)
            if (track := Track.of(history, self._project.smallest_change))
        ]
        self._add_batch_steps(tracks, histories, machine)
        with self._session.no_autoflush:
            for track in tracks:
                found = list(step_changes(track, explainer))
                self._merge(stored.get(track.series.id, []), found, columns[0])
        return unsettled

    def _add_batch_steps(self, tracks: list[Track], recent: list[History], machine: str) -> None:
        """`recent` has every series, since those that did not move show the noise too."""
        members = defaultdict(list)
        for history in recent:
            members[_family_of(history)].append(history)
        comparisons = self._runs.comparisons_in_batches(machine)
        finders = {family: BatchSteps(own, comparisons) for family, own in members.items()}
        for track in tracks:
            finders[_family_of(track.history)].examine(track)
        for finder in finders.values():
            finder.add_to_tracks()

    def _stored_steps(self, family: Family) -> dict[int, list[Change]]:
        query = select(Change).where(Change.shape == "step", Change.kind != "failure")
        query = query.where(
            Change.series.has(
                project_id=self._project.id, machine=family.machine, config=family.config
            )
        )
        steps = defaultdict(list)
        for change in self._session.scalars(query.options(lazyload(Change.series))):
            steps[change.series_id].append(change)
        return steps

    def _merge(self, stored: list[Change], found: list[Change], horizon: int) -> None:
        """Old steps learn only whether they were taken back, and keep what a pool gave them."""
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
            self._timeline.span(it.surely_good_commit_id, it.surely_bad_commit_id)
            for it in (old, new)
        )
        return old.kind == new.kind and bool(first & second)

    def _position_of(self, change: Change) -> int:
        return self._timeline.position_of.get(change.bad_commit_id, -1)


def _family_of(history: History) -> Family:
    return Family(history.series.machine, history.series.config, history.series.benchmark)


def _levels(histories: Sequence[History], columns: list[int]) -> Floats:
    """The mean logarithm of each series' launches at each commit."""
    timed = [history.timed_rows for history in histories]
    shape = len(histories), len(columns)
    rows = np.repeat(np.arange(len(timed)), [len(it) for it in timed])
    positions = np.concatenate([[], *(it["position"] for it in timed)])
    estimates = np.concatenate([[], *(it["estimate"] for it in timed)])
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
    histories: Sequence[History], levels: Floats, is_left_out: Flags, smallest: float
) -> set[Family]:
    rows_of = defaultdict(list)
    for row, history in enumerate(histories):
        if not is_left_out[row] and len(history.rows):
            rows_of[_family_of(history)].append(row)
    worse = np.array([[1 if it.series.better == "lower" else -1] for it in histories])
    pools = [
        (family, [rows[member] for member in pool])
        for family, rows in rows_of.items()
        for pool in pools_of([histories[row] for row in rows])
    ]
    if not pools:
        return set()
    averages = averages_of(levels * worse, [rows for _, rows in pools])
    stepped = has_stepped(averages, smallest, SHORTEST_STRETCH)
    return {pools[index][0] for index in np.flatnonzero(stepped)}
