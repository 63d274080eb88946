"""Each rank count's values at a curve's newest commits, against where they began."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.constants import NEIGHBOURS, OUTLIER
from pgaswatch.system.text.changes import Difference
from pgaswatch_server.alerts.schemas import ChangeView
from pgaswatch_server.alerts.service import list_series_changes
from pgaswatch_server.history.queries import in_history
from pgaswatch_server.platform.core.database import any_of, as_dicts
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import PageRequest
from pgaswatch_server.reports.stories.schemas import StoryCell, StoryRow, StoryStep
from pgaswatch_server.results.series.counted import MEASUREMENT
from pgaswatch_server.results.series.schemas import Measurement, SeriesView
from pgaswatch_server.results.series.sensitivity import threshold_of

_CURVE = ("project_id", "machine", "config", "benchmark", "variant", "params", "metric", "unit")


def rows_of(
    session: Session, like: Series, branch: str | None, most_commits: int
) -> tuple[Sequence[Commit], list[StoryRow]]:
    project = session.get_one(Project, like.project_id)
    curve = select(Series).filter_by(**{field: getattr(like, field) for field in _CURVE})
    members = session.scalars(curve.order_by(Series.ranks, Series.nodes)).all()
    timed = select(Run.commit_id).join(Result).where(Result.status == "ok")
    timed = timed.where(Result.series_id == any_of(series.id for series in members))
    newest = select(Commit).join(BranchCommit, in_history(session, project, branch))
    newest = newest.where(Commit.id.in_(timed)).order_by(BranchCommit.position.desc())
    commits = session.scalars(newest.limit(most_commits)).all()[::-1]

    column_of = {commit.id: column for column, commit in enumerate(commits)}
    values = timed.add_columns(Result.series_id, *MEASUREMENT)
    values = values.where(Run.commit_id == any_of(column_of))
    measured: defaultdict[int, dict[int, Measurement]] = defaultdict(dict)
    for found in as_dicts(session, values.group_by(Run.commit_id, Result.series_id)):
        measured[found["series_id"]][column_of[found["commit_id"]]] = Measurement(**found)

    columns = {commit.hash: column for column, commit in enumerate(commits)}
    rows = []
    for series in (series for series in members if series.id in measured):
        changes = list_series_changes(session, series, branch, PageRequest()).items
        if branch:
            # A branch begins with the commits of the main branch, and so with their steps.
            changes += list_series_changes(session, series, None, PageRequest()).items
        steps = _steps(changes, columns)
        rows.append(_row(series, measured[series.id], steps, project.smallest_change))
    return commits, rows


def _steps(changes: Sequence[ChangeView], columns: Mapping[str, int]) -> list[StoryStep]:
    steps = {
        column: StoryStep.model_validate(change.model_dump() | {"column": column})
        for change in changes
        if change.shape == "step" and (column := columns.get(change.bad_commit))
    }
    return [steps[column] for column in sorted(steps)]


def _row(
    series: Series,
    measured: Mapping[int, Measurement],
    steps: list[StoryStep],
    threshold: float | None,
) -> StoryRow:
    columns = sorted(measured)
    clean = [column for column in columns if measured[column].had_its_cores] or columns
    early = [column for column in clean if not steps or column < steps[0].column] or clean
    base = median(measured[column].value for column in early[:NEIGHBOURS])
    least = max(math.log1p(threshold_of(series, threshold)), OUTLIER * (series.noise or 0))
    cells = []
    for column in columns:
        point = measured[column]
        difference = Difference(series.unit, series.better, base, point.value, None, series.metric)
        ratio = difference.cost_ratio()
        size = abs(math.log(ratio)) if ratio else math.inf
        cells.append(
            StoryCell(
                **dict(point),
                column=column,
                slowdown=ratio - 1 if ratio and size < math.inf else None,
                change=difference.words(),
                is_notable=point.had_its_cores and size > least,
            )
        )
    return StoryRow(series=SeriesView.model_validate(series), base=base, cells=cells, steps=steps)
