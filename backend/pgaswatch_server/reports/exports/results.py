"""Pages of stored results, each at a cost in proportion to its own size."""

from typing import Any

from sqlalchemy import BigInteger, cast, func, literal, select
from sqlalchemy.orm import Session

from pgaswatch_server.history.queries import in_history
from pgaswatch_server.history.revisions import resolve
from pgaswatch_server.platform.core.database import any_of, as_dicts
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest
from pgaswatch_server.platform.web.series_filter import SeriesFilter
from pgaswatch_server.results.ingest.uploads import DEFAULTS
from pgaswatch_server.results.runs.originals import results_as_sent
from pgaswatch_server.results.runs.queries import POSITIONS_A_RUN, result_columns

_GROWTH = 4

Row = dict[str, Any]
"""The fields of a `StoredResult`. They were validated when they were stored."""


def list_results(
    session: Session,
    project: Project,
    series: SeriesFilter,
    branch: str | None,
    commit: str | None,
    paging: PageRequest,
    as_sent: bool = False,
) -> Page[Row]:
    results = results_as_sent() if as_sent else Result.__table__
    first_run = min(max(int(paging.cursor or 0) // POSITIONS_A_RUN, 0), 2**31 - 1)
    runs = select(Run.id).join(Commit).where(Run.project_id == project.id, Run.id >= first_run)
    if branch:
        runs = runs.where(select(BranchCommit).where(in_history(session, project, branch)).exists())
    if commit:
        runs = runs.where(Commit.id == resolve(session, project, "commit", commit).id)
    query = (
        select(results.c.run_id, results.c.details, results.c.value, *result_columns(results))
        .add_columns(Series.machine, Series.config)
        .join_from(results, Series, Series.id == results.c.series_id)
        .where(Series.project_id == project.id, *series.conditions())
    )
    key, count = cast(results.c.run_id, BigInteger) * POSITIONS_A_RUN + results.c.position, 2
    # Given all the later runs, PostgreSQL would sort all their results for every page.
    while True:
        ids = session.scalars(runs.order_by(Run.id).limit(count)).all()
        of_these = query.where(results.c.run_id == any_of(ids))
        later = of_these.where(key > literal(int(paging.cursor or -1), BigInteger))
        found = select(func.count()).select_from(later.limit(paging.limit + 1).subquery())
        if len(ids) < count or session.execute(found).scalar_one() > paging.limit:
            break
        count *= _GROWTH
    page: Page[Row] = paging.fetch_columns(session, of_these, key, lambda row: row)
    of_run = _facts_of_runs(session, {row["run_id"] for row in page.items})
    for index, row in enumerate(page.items):
        del row["page_key"]
        details, facts = row.pop("details") or {}, of_run[row.pop("run_id")]
        page.items[index] = {**DEFAULTS, **row, **details, **facts}
    return page


def _facts_of_runs(session: Session, ids: set[int]) -> dict[int, Row]:
    """Apart from the results, since each look into a header parses all of it."""
    query = (
        select(Run.id, Run.uuid.label("run"), Run.header["branch"].as_string().label("branch"))
        .add_columns(Commit.hash.label("commit"), Commit.committed_at.label("date"))
        .add_columns(Commit.name.label("commit_name"))
        .join_from(Run, Commit, Commit.id == Run.commit_id)
        .where(Run.id == any_of(ids))
    )
    return {row.pop("id"): row for row in as_dicts(session, query)}
