"""Pages of stored results, each at a cost in proportion to its own size."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, FromClause, Select, cast, func, literal, select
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

_MOST_RUNS_A_QUERY = 1_000

Row = dict[str, Any]
"""The fields of a `StoredResult`. They were validated when they were stored."""


@dataclass(frozen=True)
class Selection:
    """The results that a query asks for."""

    runs: "Select[int]"
    results: FromClause
    conditions: list[ColumnElement[bool]]

    @classmethod
    def by(
        cls,
        session: Session,
        project: Project,
        series: SeriesFilter,
        branch: str | None,
        commit: str | None,
        as_sent: bool = False,
    ) -> "Selection":
        runs = select(Run.id).join(Commit).where(Run.project_id == project.id).order_by(Run.id)
        if branch:
            on_branch = select(BranchCommit).where(in_history(session, project, branch))
            runs = runs.where(on_branch.exists())
        if commit:
            runs = runs.where(Commit.id == resolve(session, project, "commit", commit).id)
        results = results_as_sent() if as_sent else Result.__table__
        conditions: list[ColumnElement[bool]] = []
        if wanted := series.conditions():
            ids = select(Series.id).where(Series.project_id == project.id, *wanted)
            conditions.append(results.c.series_id.in_(ids.correlate(None)))
        return cls(runs, results, conditions)

    def of(self, query: "Select[*tuple[Any, ...]]", runs: list[int]) -> "Select[*tuple[Any, ...]]":
        return query.where(self.results.c.run_id == any_of(runs), *self.conditions)

    def first_runs(
        self, session: Session, start: int, size: ColumnElement[Any], enough: int
    ) -> tuple[list[int], bool]:
        """From the id `start`, until they are larger than `enough`, and whether they got so.

        Given all the later runs, PostgreSQL would read all their results for every page.
        """
        found: list[int] = []
        run_id, count = self.results.c.run_id, 2
        sizes = select(run_id, size).group_by(run_id).order_by(run_id)
        later = self.runs.where(Run.id >= literal(start, BigInteger))
        while ids := list(session.scalars(later.limit(count))):
            for run, own in session.execute(self.of(sizes, ids)).all():
                found.append(run)
                if (enough := enough - own) < 0:
                    return found, True
            later, count = self.runs.where(Run.id > ids[-1]), min(2 * count, _MOST_RUNS_A_QUERY)
        return found, False


def list_results(session: Session, selection: Selection, paging: PageRequest) -> Page[Row]:
    results, last = selection.results, int(paging.cursor or -1)
    query = (
        select(results.c.run_id, results.c.details, results.c.value, *result_columns(results))
        .add_columns(Series.machine, Series.config)
        .join_from(results, Series, Series.id == results.c.series_id)
    )
    key = cast(results.c.run_id, BigInteger) * POSITIONS_A_RUN + results.c.position
    unseen = func.count().filter(key > literal(last, BigInteger))
    runs, _ = selection.first_runs(session, last // POSITIONS_A_RUN, unseen, paging.limit)
    page: Page[Row] = paging.fetch_columns(session, selection.of(query, runs), key, lambda row: row)
    of_run = facts_of_runs(session, {row["run_id"] for row in page.items})
    for index, row in enumerate(page.items):
        del row["page_key"]
        details, facts = row.pop("details") or {}, of_run[row.pop("run_id")]
        page.items[index] = {**DEFAULTS, **row, **details, **facts}
    return page


def facts_of_runs(session: Session, ids: set[int]) -> dict[int, Row]:
    """Apart from the results, since each look into a header parses all of it."""
    query = (
        select(Run.id, Run.uuid.label("run"), Run.header["branch"].as_string().label("branch"))
        .add_columns(Commit.hash.label("commit"), Commit.committed_at.label("date"))
        .add_columns(Commit.name.label("commit_name"))
        .join_from(Run, Commit, Commit.id == Run.commit_id)
        .where(Run.id == any_of(ids))
    )
    return {row.pop("id"): row for row in as_dicts(session, query)}
