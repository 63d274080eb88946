"""Finds the changes and alerts that must be grouped again, given the stale ranges.

Two of them bear on each other if they are of one category and their commits overlap, or if an
alert, a merge, a split or a recovery links them. A connected component of that graph is grouped
the same whatever lies outside it, so only those that hold a stale range are read.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sqlalchemy import ColumnElement, case, func, select, true
from sqlalchemy.orm import Session

from pgaswatch.statistics.constants import SLACK
from pgaswatch.statistics.model.launches import Flags, Integers
from pgaswatch_server.alerts.grouping.layers import COMMITS_READ
from pgaswatch_server.alerts.schemas import Origin
from pgaswatch_server.detection.replacing import (
    CATEGORY,
    MAY_RECOVER,
    REACH,
    category_of,
)
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.core.binary_fetch import BinaryFetch
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.triage import AlertEvent
from pgaswatch_server.platform.stale_ranges import EVERYTHING, Stale

_EVERY_CATEGORY = -1
_EXTENT = np.dtype([(name, "i4") for name in ("good", "bad", "category", "reach")])
_CHANGE = BinaryFetch(
    good=("i4", Change.surely_good_commit_id),
    bad=("i4", Change.surely_bad_commit_id),
    category=("i4", func.coalesce(CATEGORY, _EVERY_CATEGORY)),
    reach=("i4", REACH),
    id=("i8", Change.id),
    alert=("i4", func.coalesce(Change.alert_id, 0)),
    series=("i4", Change.series_id),
    is_recovery=("?", Change.is_recovery),
    may_recover=("?", MAY_RECOVER),
)
_IS_REARRANGED = Alert.origin.is_not(None) | Alert.merged_into.is_not(None) | Alert.is_split_off
_ALERT = BinaryFetch(
    good=("i4", Alert.good_commit_id),
    bad=("i4", Alert.bad_commit_id),
    category=("i4", case((_IS_REARRANGED, _EVERY_CATEGORY), else_=category_of(Alert))),
    # Any other matches its own candidate better than a neighbour's.
    reach=("i4", case((Alert.withdrawn | Alert.confirmation.is_not(None), SLACK), else_=0)),
    id=("i4", Alert.id),
    # It takes only a candidate that no other alert wants, so it bears on none.
    is_forgotten=("?", Alert.withdrawn & ~Alert.is_triaged & ~_IS_REARRANGED),
)

_Rows = NDArray[Any]


class Scope(NamedTuple):
    changes: ColumnElement[bool]
    """For a `Change` and its `Series`."""
    alerts: ColumnElement[bool]


def scope_of(
    session: Session,
    project_id: int,
    timeline: Timeline,
    stale: Collection[Stale],
    events: Sequence[AlertEvent],
) -> Scope:
    """A release branch has few alerts, so those of a machine are taken together."""
    if EVERYTHING in stale:
        return Scope(true(), true())
    whole, ranges = set(), defaultdict(list)
    for each in stale:
        ends = each.good_commit_id, each.bad_commit_id
        if each.good_commit_id is None or any(end in timeline.position_of for end in ends):
            ranges[each.machine].append(each)
    if everywhere := ranges.pop(None, []):
        machines = select(Series.machine).filter_by(project_id=project_id).distinct()
        for name in session.scalars(machines):
            ranges[name] += everywhere
    changes, alerts = [], []
    for machine, own in ranges.items():
        if timeline.branch or any(each.good_commit_id is None for each in own):
            whole.add(machine)
        else:
            found = _Machine(session, project_id, machine, timeline, events).around(own)
            changes += found[0]
            alerts += found[1]
    return Scope(
        Series.machine.in_(whole) | (Change.id == any_of(changes, large=True)),
        Alert.machine.in_(whole) | (Alert.id == any_of(alerts)),
    )


class _Machine:
    """The graph of its changes and alerts on the main branch."""

    def __init__(
        self,
        session: Session,
        project_id: int,
        name: str | None,
        main: Timeline,
        events: Sequence[AlertEvent],
    ) -> None:
        self._session, self._main = session, main
        self._series = (Series.project_id == project_id) & (Series.machine == name)
        changes = select(_CHANGE.aggregate).join_from(Change, Series)
        self._changes = _CHANGE.unpack(
            session.scalar(changes.where(self._series, Change.branch.is_(None)))
        )
        self._own = (Alert.project_id == project_id) & (Alert.machine == name)
        self._own &= Alert.branch.is_(None)
        alerts = _ALERT.unpack(session.scalar(select(_ALERT.aggregate).where(self._own)))
        alerts = alerts[alerts["id"].argsort()]
        moves = [(event.alert_id, event.details["alert"]) for event in events]
        self._moves = np.array(moves, int).reshape(-1, 2).T
        is_forgotten = alerts["is_forgotten"] & ~np.isin(alerts["id"], self._moves)
        self._forgotten, self._alerts = alerts[is_forgotten], alerts[~is_forgotten]

    def around(self, stale: Sequence[Stale]) -> tuple[list[int], list[int]]:
        """The ids of the changes and of the alerts."""
        alerts, changes = self._alerts, self._changes
        with_origin, origins = self._origins()
        parts = [self._placed(rows) for rows in (alerts, changes, origins, self._marks(stale))]
        nodes = np.concatenate(parts)
        of_alerts, of_changes, of_origins, of_marks = np.split(
            np.arange(len(nodes)), np.cumsum([len(part) for part in parts[:-1]])
        )
        edges = np.hstack(
            [
                *_overlaps(nodes),
                (of_changes, self._node_of(changes["alert"])),
                (of_origins, self._node_of(with_origin)),
                self._node_of(self._moves),
                of_changes[_recoveries(changes)],
            ]
        )
        edges = edges[:, (edges >= 0).all(axis=0)]
        graph = coo_array((np.ones(edges.shape[1], bool), tuple(edges)), (len(nodes),) * 2)
        _, components = connected_components(graph, directed=False)
        # An alert whose commits have left the branch may match any candidate, by its subject.
        seeds = [*of_marks, *of_alerts[_is_empty(parts[0])]]
        is_chosen = np.isin(components, components[seeds])
        forgotten = self._placed(self._forgotten)
        may_return = _is_empty(forgotten) | _meets(forgotten, nodes[is_chosen])
        chosen = [alerts["id"][is_chosen[of_alerts]], self._forgotten["id"][may_return]]
        return changes["id"][is_chosen[of_changes]].tolist(), np.concatenate(chosen).tolist()

    def _marks(self, stale: Sequence[Stale]) -> _Rows:
        has_layers = select(Series.id).where(self._series, Series.variant.startswith("gasnet/"))
        of_a_run = COMMITS_READ if self._session.scalar(has_layers.limit(1)) else SLACK + 1
        rows = [
            (
                each.good_commit_id,
                each.bad_commit_id,
                _EVERY_CATEGORY if each.category is None else each.category,
                of_a_run if each.reach is None else each.reach,
            )
            for each in stale
        ]
        return np.array(rows, _EXTENT)

    def _origins(self) -> tuple[list[int], _Rows]:
        """What merged and split alerts are matched by, and their ids."""
        stored = select(Alert.id, Alert.origin).where(self._own, Alert.origin.is_not(None))
        ids, rows = [], []
        for alert_id, origin in self._session.execute(stored):
            own = Origin.model_validate(origin)
            span = self._main.span_of_hashes(own.good_commit, own.bad_commit)
            if span:
                ends = (self._main.commit_ids[end] for end in (span.good, span.bad))
                ids.append(alert_id)
                rows.append((*ends, _EVERY_CATEGORY, SLACK))
        return ids, np.array(rows, _EXTENT)

    def _placed(self, rows: _Rows) -> _Rows:
        """With positions for the commits' ids, and widened by the reach."""
        good, bad = (self._main.positions_of(rows[end]) for end in ("good", "bad"))
        is_known, placed = (good >= 0) & (bad >= 0), np.zeros(len(rows), _EXTENT)
        placed["good"] = is_known * (good - rows["reach"])
        placed["bad"] = is_known * (bad + rows["reach"])
        placed["category"] = rows["category"]
        return placed

    def _node_of(self, alert_ids: ArrayLike) -> Integers:
        """-1 for an alert that is not in the graph."""
        known = self._alerts["id"]
        return np.where(np.isin(alert_ids, known), np.searchsorted(known, alert_ids), -1)


def _is_empty(nodes: _Rows) -> Flags:
    is_empty: Flags = nodes["good"] >= nodes["bad"]
    return is_empty


def _overlaps(nodes: _Rows) -> Iterator[tuple[Integers, Integers]]:
    """For each category, edges that connect the nodes of each unbroken stretch of commits."""
    for category in np.unique(nodes["category"]):
        is_own = np.isin(nodes["category"], [category, _EVERY_CATEGORY])
        own = np.flatnonzero(is_own & ~_is_empty(nodes))
        own = own[nodes["good"][own].argsort()]
        continues = nodes["good"][own][1:] < np.maximum.accumulate(nodes["bad"][own])[:-1]
        yield own[:-1][continues], own[1:][continues]


def _recoveries(changes: _Rows) -> Integers:
    """Edges between the regressions of a series and the fresh steps that may undo them."""
    series = changes["series"]
    is_recovering = np.isin(series, series[changes["is_recovery"]])
    own = np.flatnonzero(is_recovering & (changes["is_recovery"] | changes["may_recover"]))
    own = own[series[own].argsort()]
    edges: Integers = np.array([own[:-1], own[1:]])[:, series[own[:-1]] == series[own[1:]]]
    return edges


def _meets(nodes: _Rows, others: _Rows) -> Flags:
    others = others[~_is_empty(others)]
    begun = np.searchsorted(np.sort(others["good"]), nodes["bad"])
    meets: Flags = begun > np.searchsorted(np.sort(others["bad"]), nodes["good"], "right")
    return meets
