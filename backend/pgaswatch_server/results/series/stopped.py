"""Series that are no longer reported, although their machine and config go on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from sqlalchemy import Select, case, func, select
from sqlalchemy.orm import Session

from pgaswatch.statistics.experiments.coverage import LAUNCH_METRIC
from pgaswatch_server.history.queries import in_history
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Result, Run
from pgaswatch_server.platform.models.series import Series

_MISSED_REPORTS = 3
# Three gaps between reports show how often a series is measured.
_REPORTS_CONSIDERED = 4
_COMMITS_A_QUERY = 8
_IS_REPORTED = Result.status != "unsupported"

_Place = tuple[str, str]


class Stopped(NamedTuple):
    missed_commits: int
    series_id: int
    last_commit_id: int


class _Measured(NamedTuple):
    commit_id: int
    run_ids: Sequence[int]


def stopped_series(session: Session, project: Project) -> list[Stopped]:
    """Those that stopped most recently come first."""
    query = (
        select(Run.machine, Run.config, Run.commit_id, Run.id, Run.is_launched)
        .add_columns(case((~Run.is_launched, Run.code)))
        .join(Commit, Commit.id == Run.commit_id)
        .join(BranchCommit, in_history(session, project))
        .where(Run.project_id == project.id, IS_NOT_RETRACTED)
        .order_by(BranchCommit.position.desc())
    )
    launched: defaultdict[_Place, dict[int, list[int]]] = defaultdict(dict)
    skipped: defaultdict[_Place, dict[str, set[int]]] = defaultdict(dict)
    for machine, config, commit_id, run_id, is_launched, same_code in session.execute(query):
        if is_launched:
            launched[machine, config].setdefault(commit_id, []).append(run_id)
        for benchmark in same_code or ():
            skipped[machine, config].setdefault(benchmark, set()).add(commit_id)
    found: list[Stopped] = []
    for place, runs_of in launched.items():
        there = select(Series.id).filter_by(
            project_id=project.id, machine=place[0], config=place[1]
        )
        # A benchmark does not miss a commit that has the same code.
        parts = [(Series.benchmark == name, same) for name, same in skipped[place].items()]
        for condition, same in [*parts, (Series.benchmark.not_in(skipped[place]), set())]:
            commits = [_Measured(*each) for each in runs_of.items() if each[0] not in same]
            found += _stopped_at(session, there.where(condition), commits)
    return sorted(found)


def _stopped_at(
    session: Session, there: Select[int], commits: Sequence[_Measured]
) -> Iterator[Stopped]:
    """`there` are the ids of series, and `commits` those at which they were due, newest first."""
    recent = [run for commit in commits[:_MISSED_REPORTS] for run in commit.run_ids]
    reported = select(Result.series_id).where(Result.run_id == any_of(recent), _IS_REPORTED)
    missing = there.where(~Series.muted, Series.metric != LAUNCH_METRIC).except_(reported)
    if not (series_ids := session.scalars(missing).all()):
        return
    for series_id, ages in _newest_reports(session, series_ids, commits).items():
        usual_gap = median_low([older - newer for newer, older in pairwise(ages)] or [1])
        if ages[0] >= _MISSED_REPORTS * usual_gap:
            yield Stopped(ages[0], series_id, commits[ages[0]].commit_id)


def _newest_reports(
    session: Session, series_ids: Sequence[int], commits: Sequence[_Measured]
) -> dict[int, list[int]]:
    """Each series' last few reports, as indices of `commits`. Reads little else of its history."""
    # The primary key gives a series' first and last run at once, and no other run can have it.
    ends = (
        select(end(Result.run_id)).where(Result.series_id == Series.id).scalar_subquery()
        for end in (func.min, func.max)
    )
    bounds = session.execute(select(Series.id, *ends).where(Series.id == any_of(series_ids)))
    sought = {series_id: (first, last) for series_id, first, last in bounds if first}
    found: defaultdict[int, list[int]] = defaultdict(list)
    for start in range(_MISSED_REPORTS, len(commits), _COMMITS_A_QUERY):
        some = enumerate(commits[start : start + _COMMITS_A_QUERY], start)
        age_of = {run: age for age, commit in some for run in commit.run_ids}
        lowest, highest = min(age_of), max(age_of)
        possible = [
            series_id
            for series_id, (first, last) in sought.items()
            if first <= highest and last >= lowest
        ]
        if not possible:
            continue
        query = select(Result.series_id, func.array_agg(Result.run_id)).where(
            Result.series_id == any_of(possible), Result.run_id == any_of([*age_of]), _IS_REPORTED
        )
        for series_id, run_ids in session.execute(query.group_by(Result.series_id)):
            found[series_id] += sorted({age_of[run] for run in run_ids})
            if len(found[series_id]) >= _REPORTS_CONSIDERED:
                del sought[series_id]
    return found
