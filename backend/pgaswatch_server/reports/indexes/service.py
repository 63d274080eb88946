from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.model.launches import Floats, Integers
from pgaswatch.system.text.units import is_bytes
from pgaswatch_server.history.queries import releases_of
from pgaswatch_server.history.timeline import load_timeline
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.core.errors import NotFoundError
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.reports.indexes.basket import Basket, basket_of
from pgaswatch_server.reports.indexes.schemas import Contribution, FamilyIndex, MachineIndexes
from pgaswatch_server.reports.indexes.values import median_launches
from pgaswatch_server.results.series.schemas import SeriesView

# So that a series which runs weekly, among nightly ones, has a value by the release.
_COMMITS_UP_TO_THE_RELEASE = 7
_NEWEST_COMMITS = 15
_COMMITS_BETWEEN = 20
_AGE_OF_THE_BASE_WITHOUT_A_RELEASE = 100


@dataclass(frozen=True)
class _Window:
    release: str | None
    base: int
    """An index into `positions`."""
    positions: list[int]


@dataclass(frozen=True)
class _Family:
    benchmark: str
    series_ids: Integers
    values: Floats
    basket: Basket


class Indexer:
    """Covers the main branch."""

    def __init__(self, session: Session, project: Project) -> None:
        self._session, self._project = session, project
        self._timeline = load_timeline(session, project)
        self._hashes = [commit or "" for commit in self._timeline.position_of_hash]
        position_of = self._timeline.position_of
        releases = releases_of(project)
        self._releases = {
            position_of[commit]: name
            for name, commit in session.execute(select(releases).order_by(releases.c.name.desc()))
            if commit in position_of
        }
        runs = select(Run.machine, Run.config, Run.id, Run.commit_id)
        runs = runs.where(Run.is_launched, IS_NOT_RETRACTED)
        self._runs: defaultdict[tuple[str, str], dict[int, int]] = defaultdict(dict)
        for machine, config, run, commit in session.execute(runs.filter_by(project_id=project.id)):
            if commit in position_of:
                self._runs[machine, config][run] = position_of[commit]

    def places(self, machine: str | None, config: str | None) -> list[tuple[str, str]]:
        return [
            place
            for place in sorted(self._runs)
            if machine in (None, place[0]) and config in (None, place[1])
        ]

    def indexes(self, place: tuple[str, str]) -> MachineIndexes:
        window = self._window(place)
        commits = [self._hashes[position] for position in window.positions]
        return MachineIndexes(
            machine=place[0],
            config=place[1],
            release=window.release,
            base=commits[window.base],
            commits=commits,
            families=[_index(family, commits) for family in self._families(place, window)],
        )

    def contributions(self, place: tuple[str, str], benchmark: str) -> list[Contribution]:
        """The largest first."""
        if place not in self._runs:
            raise NotFoundError("machine", f"{place[0]} ({place[1]}) has no run on the main branch")
        window = self._window(place)
        family = next(self._families(place, window, benchmark), None)
        if family is None:
            raise NotFoundError("benchmark", f"{benchmark} has no recent timing on {place[0]}")
        basket, ids = family.basket, family.series_ids[family.basket.members].tolist()
        members = select(Series).where(Series.id == any_of(ids)).order_by(Series.id)
        contributions = [
            Contribution(
                series=SeriesView.model_validate(series),
                base=values[sources[basket.base]],
                head=values[sources[-1]],
                head_commit=self._hashes[window.positions[sources[-1]]],
                factor=np.exp(log_speedup / len(ids)),
            )
            for series, values, sources, log_speedup in zip(
                self._session.scalars(members),
                family.values[basket.members],
                basket.sources,
                basket.log_speedups[:, -1],
                strict=True,
            )
        ]
        return sorted(contributions, key=lambda contribution: -abs(np.log(contribution.factor)))

    def _window(self, place: tuple[str, str]) -> _Window:
        """Bounds the commits to read, however old the release is."""
        measured = sorted(set(self._runs[place].values()))
        release = max((at for at in self._releases if measured[0] <= at < measured[-1]), default=-1)
        if release >= 0:
            base = bisect_right(measured, release) - 1
        else:
            base = max(len(measured) - 1 - _AGE_OF_THE_BASE_WITHOUT_A_RELEASE, 0)
        earlier, later = measured[: base + 1][-_COMMITS_UP_TO_THE_RELEASE:], measured[base + 1 :]
        between, newest = later[:-_NEWEST_COMMITS], later[-_NEWEST_COMMITS:]
        spaced = between[:: len(between) // (_COMMITS_BETWEEN + 1) + 1]
        return _Window(self._releases.get(release), len(earlier) - 1, earlier + spaced + newest)

    def _families(
        self, place: tuple[str, str], window: _Window, benchmark: str | None = None
    ) -> Iterator[_Family]:
        query = select(Series.id, Series.benchmark, Series.better, Series.baseline_commit)
        query = query.filter_by(project_id=self._project.id, machine=place[0], config=place[1])
        query = query.filter_by(muted=False, **({"benchmark": benchmark} if benchmark else {}))
        found = self._session.execute(query.add_columns(Series.unit).order_by(Series.id))
        # Memory and size are no speeds.
        if not (members := [series for series in found if not is_bytes(series.unit)]):
            return
        column_of = {position: column for column, position in enumerate(window.positions)}
        runs = {run: column_of[at] for run, at in self._runs[place].items() if at in column_of}
        ids = [series.id for series in members]
        values = median_launches(self._session, ids, runs)

        starts = [self._timeline.position_of_hash.get(row.baseline_commit, 0) for row in members]
        values[np.greater.outer(starts, window.positions)] = np.nan
        signs = np.array([1 if series.better == "higher" else -1 for series in members])
        log_speeds, series_ids = signs[:, None] * np.log(values), np.array(ids)
        rows_of = defaultdict(list)
        for row in np.flatnonzero(~np.isnan(values).all(axis=1)).tolist():
            rows_of[members[row].benchmark].append(row)
        for name, rows in sorted(rows_of.items()):
            basket = basket_of(log_speeds[rows], window.base)
            yield _Family(name, series_ids[rows], values[rows], basket)


def _index(family: _Family, commits: list[str]) -> FamilyIndex:
    basket = family.basket
    has_value = ~np.isnan(family.values[basket.members])
    return FamilyIndex(
        benchmark=family.benchmark,
        base=commits[basket.base],
        values=[
            float(f"{value:.5g}") if timed else None
            for value, timed in zip(basket.index, has_value.sum(axis=0), strict=True)
        ],
        series_count=len(basket.members),
        held_count=int((~has_value[:, -1]).sum()),
        new_count=len(family.values) - len(basket.members),
    )
