"""Finds series that stopped as like ones started, and so may have been renamed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from difflib import SequenceMatcher
from itertools import permutations
from typing import Any, NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch.statistics.experiments.coverage import LAUNCH_METRIC
from pgaswatch.system.text.units import conversion_factor
from pgaswatch_server.history.timeline import load_timeline
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.corrections.schemas import (
    Join,
    JoinOffer,
    Rename,
    SeriesPair,
    WholeName,
)
from pgaswatch_server.results.corrections.summaries import summarise_join
from pgaswatch_server.results.series.joins import NAME_FIELDS, PLACE_FIELDS, matches, name_of
from pgaswatch_server.results.series.stopped import stopped_series

# The new series must start within so many of its machine's commits.
_LONGEST_GAP = 10
# Fewer commits on a new machine or config may be a trial beside the old one.
_COMMITS_AT_A_NEW_PLACE = 3
_RENAMED = ("benchmark", "variant", "metric", "params")
# The widest first.
_SCOPES = ((), ("benchmark",), ("machine",), ("machine", "benchmark"), (*PLACE_FIELDS, "benchmark"))


class _Run(NamedTuple):
    position: int
    started_at: datetime


class _Pair(NamedTuple):
    earlier: Series
    later: Series
    field: str
    commits_since: int


def join_offers(session: Session, project: Project) -> list[JoinOffer]:
    """The most recent first."""
    position_of = load_timeline(session, project).position_of
    query = select(Run.id, Run.machine, Run.config, Run.commit_id, Run.started_at)
    places: defaultdict[tuple[str, str], dict[int, _Run]] = defaultdict(dict)
    for run in session.execute(query.filter_by(project_id=project.id).where(IS_NOT_RETRACTED)):
        if run.commit_id in position_of:
            places[run.machine, run.config][run.id] = _Run(position_of[run.commit_id], run[-1])
    stopped = {
        each.series_id: position_of[each.last_commit_id]
        for each in stopped_series(session, project)
    }
    successions = list(_successions(places))
    if not (stopped or successions):
        return []

    active = select(Series).filter_by(project_id=project.id, joined_to=None, muted=False)
    everyone = session.scalars(active.where(Series.metric != LAUNCH_METRIC).order_by(Series.id))
    members = defaultdict(list)
    for series in everyone:
        members[series.machine, series.config].append(series)
    pairs = [
        pair
        for place, runs in places.items()
        for pair in _renamed_series(session, members[place], runs, stopped)
    ]
    for old, new, commits in successions:
        pairs += _renamed_place(members[old], members[new], commits)
    ended = {old for old, _, _ in successions}
    going_on = [
        name_of(series)
        for place, own in members.items()
        for series in own
        if series.id not in stopped and place not in ended
    ]
    return sorted(_offers(pairs, going_on), key=lambda offer: offer.commits_since)


def _successions(
    places: dict[tuple[str, str], dict[int, _Run]],
) -> Iterator[tuple[tuple[str, str], tuple[str, str], int]]:
    """A place that ended, the first like one to begin afterwards, and its number of commits."""
    times = {
        place: sorted(run.started_at for run in runs.values()) for place, runs in places.items()
    }
    ended = set()
    for old, new in permutations(sorted(places, key=lambda place: times[place][0]), 2):
        is_alike = old[0] == new[0] or old[1] == new[1]
        if is_alike and old not in ended and times[old][-1] < times[new][0]:
            commits = len({run.position for run in places[new].values()})
            if commits >= _COMMITS_AT_A_NEW_PLACE:
                ended.add(old)
                yield old, new, commits


def _renamed_place(old: Sequence[Series], new: Sequence[Series], commits: int) -> list[_Pair]:
    """Nothing, unless at least half of the series go on."""
    if not (old and new):
        return []
    field = "machine" if old[0].machine != new[0].machine else "config"
    by_name = {_apart_from(series, field): series for series in new}
    pairs = [
        _Pair(series, later, field, commits)
        for series in old
        if (later := by_name.get(_apart_from(series, field))) and _can_join(series, later)
    ]
    return pairs if 2 * len(pairs) >= len(old) else []


def _renamed_series(
    session: Session, members: Sequence[Series], runs: dict[int, _Run], stopped: dict[int, int]
) -> Iterator[_Pair]:
    """`stopped` has the position of each stopped series' last commit."""
    if not (gone := [series for series in members if series.id in stopped]):
        return
    starts = _starts_after(session, members, runs, min(stopped[series.id] for series in gone))
    started = defaultdict(list)
    for series in members:
        for field in _RENAMED if series.id in starts else ():
            started[field, _apart_from(series, field)].append(series)
    positions = sorted({run.position for run in runs.values()})
    index_of = {position: index for index, position in enumerate(positions)}
    candidates = [
        _Pair(series, later, field, len(positions) - index_of[starts[later.id]])
        for series in gone
        for field in _RENAMED
        for later in started[field, _apart_from(series, field)]
        if 0 < index_of[starts[later.id]] - index_of[stopped[series.id]] <= _LONGEST_GAP
        and _can_join(series, later)
    ]
    has_successor, has_predecessor = set(), set()
    for pair in sorted(candidates, key=_likeness, reverse=True):
        if pair.earlier not in has_successor and pair.later not in has_predecessor:
            has_successor.add(pair.earlier)
            has_predecessor.add(pair.later)
            yield pair


def _starts_after(
    session: Session, members: Sequence[Series], runs: dict[int, _Run], position: int
) -> dict[int, int]:
    """The first position of each series that has no result up to `position`."""
    # The primary key gives a series' first upload at once, which rules most of them out.
    first_run = select(func.min(Result.run_id)).where(Result.series_id == Series.id)
    early = [run_id for run_id, run in runs.items() if run.position <= position]
    late = select(Series.id).where(Series.id == any_of(series.id for series in members))
    late = late.where(~(first_run.scalar_subquery() == any_of(early)).self_group())
    query = select(Result.series_id, func.array_agg(Result.run_id))
    query = query.where(Result.series_id == any_of(session.scalars(late)))
    starts = {
        series_id: min((runs[run].position for run in run_ids if run in runs), default=-1)
        for series_id, run_ids in session.execute(query.group_by(Result.series_id))
    }
    return {series_id: start for series_id, start in starts.items() if start > position}


def _apart_from(series: Series, left_out: str) -> str:
    return repr([getattr(series, field) for field in NAME_FIELDS if field != left_out])


def _can_join(earlier: Series, later: Series) -> bool:
    """A param may be renamed, added or dropped. With another value it is another measurement."""
    old, new = ({*map(repr, series.params.values())} for series in (earlier, later))
    has_other_keys = earlier.params.keys() != later.params.keys()
    return (
        earlier.better == later.better
        and conversion_factor(earlier.unit, later.unit) is not None
        and (earlier.params == later.params or (has_other_keys and (old <= new or new <= old)))
    )


def _likeness(pair: _Pair) -> tuple[int, float]:
    old, new = (str(getattr(series, pair.field)) for series in (pair.earlier, pair.later))
    return pair.commits_since, SequenceMatcher(None, old, new).ratio()


def _offers(pairs: Sequence[_Pair], going_on: Sequence[dict[str, Any]]) -> Iterator[JoinOffer]:
    """A whole rename where nothing goes on under the old name, and otherwise single joins."""
    is_free: dict[str, bool] = {}
    renames: dict[str, JoinOffer] = {}
    for pair in pairs:
        for rename in _possible_renames(pair):
            if (key := rename.model_dump_json()) not in is_free:
                pattern = rename.pattern()
                is_free[key] = not any(matches(name, pattern) for name in going_on)
            if is_free[key]:
                if key not in renames:
                    renames[key] = _offer(pair, rename.as_join(), rename=rename)
                renames[key].series_count += 1
                break
        else:
            old, new = (WholeName(**name_of(series)) for series in (pair.earlier, pair.later))
            ids = SeriesPair(earlier=pair.earlier.id, later=pair.later.id)
            yield _offer(pair, Join(old=old, new=new), series=ids, series_count=1)
    yield from renames.values()


def _possible_renames(pair: _Pair) -> Iterator[Rename]:
    old, new = name_of(pair.earlier), name_of(pair.later)
    change = {"field": pair.field, "old": old[pair.field], "new": new[pair.field]}
    scopes = ((), PLACE_FIELDS) if pair.field in PLACE_FIELDS else _SCOPES
    for scope in scopes if pair.field != "params" else ():
        only = {field: old[field] for field in scope if field != pair.field}
        yield Rename.model_validate(change | {"only": only})


def _offer(pair: _Pair, join: Join, series_count: int = 0, **request: Any) -> JoinOffer:
    return JoinOffer(
        summary=summarise_join(join),
        series_count=series_count,
        commits_since=pair.commits_since,
        **request,
    )
