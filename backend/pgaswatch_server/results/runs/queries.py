from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Annotated, Any, Literal
from uuid import UUID

from fastapi import Query
from sqlalchemy import BigInteger, ColumnElement, FromClause, cast, func, select
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch.documents.runs import Name, Status
from pgaswatch.statistics.history.attribution import named_changes
from pgaswatch_server.history.queries import in_history
from pgaswatch_server.history.revisions import resolve
from pgaswatch_server.history.timeline import load_timeline
from pgaswatch_server.platform.core.database import any_of, as_dicts
from pgaswatch_server.platform.core.errors import NotFoundError
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import HAS_FAILED, IS_NOT_RETRACTED, Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest
from pgaswatch_server.results.runs.originals import results_as_sent
from pgaswatch_server.results.runs.schemas import EnvironmentChange, Failure, RunSummary

# More than a run can have results, so that a run and a position make one paging key.
POSITIONS_A_RUN = 2**24
_RESULTS_A_PAGE = 5_000
_RUNS_A_QUERY = 16

RunOrder = Literal["uploaded", "started"]


def result_columns(results: FromClause) -> list[ColumnElement[Any]]:
    """The fields of a result's document, from `results` or else from its series."""
    columns = {column.name: column for column in (*Series.__table__.c, *results.c)}
    return [column for name, column in columns.items() if name in documents.Result.model_fields]


def get_run(session: Session, run_id: UUID) -> Run:
    run = session.scalar(select(Run).where(Run.uuid == run_id))
    if run is None:
        raise NotFoundError("id", f"there is no run {run_id}")
    return run


def load_run(session: Session, run_id: UUID) -> documents.Run:
    """As it was sent, whatever was corrected since."""
    return _load_runs(session, [get_run(session, run_id)])[0]


def list_run_documents(
    session: Session, project: Project, paging: PageRequest
) -> Page[documents.Run]:
    """A page ends early once it has many results."""
    query = select(Run.id).filter_by(project_id=project.id)
    listed = paging.fetch_columns(session, query, Run.id, itemgetter("id"))
    loaded: list[documents.Run] = []
    while len(loaded) < len(listed.items):
        if sum(len(run.results) for run in loaded) >= _RESULTS_A_PAGE:
            return Page(items=loaded, next=str(listed.items[len(loaded) - 1]))
        # Doubling, since a run's size is unknown until it is read.
        ids = listed.items[len(loaded) : min(2 * len(loaded) + 1, len(loaded) + _RUNS_A_QUERY)]
        runs = session.scalars(select(Run).where(Run.id == any_of(ids)).order_by(Run.id)).all()
        loaded += _load_runs(session, runs)
    return Page(items=loaded, next=listed.next)


def _load_runs(session: Session, runs: Sequence[Run]) -> list[documents.Run]:
    sent = results_as_sent()
    query = select(sent.c.run_id, sent.c.details, *result_columns(sent))
    query = query.join_from(sent, Series, Series.id == sent.c.series_id)
    query = query.where(sent.c.run_id == any_of(run.id for run in runs))
    results = defaultdict(list)
    for result in as_dicts(session, query.order_by(sent.c.position)):
        result |= result.pop("details") or {}
        results[result.pop("run_id")].append(result)
    return [documents.Run.model_validate(run.header | {"results": results[run.id]}) for run in runs]


def _branch_of_run(project: Project) -> ColumnElement[str]:
    return func.coalesce(Run.header["branch"].as_string(), project.main_branch).label("branch")


def list_failures(
    session: Session,
    project: Project,
    statuses: Sequence[Status],
    conditions: Sequence[ColumnElement[bool]],
    paging: PageRequest,
) -> Page[Failure]:
    query = (
        select(Run.uuid.label("run_id"), Run.started_at)
        .add_columns(Commit.hash.label("commit"), Commit.subject, Run.machine, Run.config)
        .add_columns(Series.benchmark, Series.variant, Series.metric, Series.ranks)
        .add_columns(Series.params, Series.nodes)
        .add_columns(Result.status, Result.details["message"].as_string().label("message"))
        .add_columns(Commit.name.label("commit_name"))
        .join_from(Result, Run)
        .join(Series, Series.id == Result.series_id)
        .join(Commit, Commit.id == Run.commit_id)
        .where(Run.project_id == project.id, Result.status != "ok", Result.status.in_(statuses))
        .where(*conditions)
        # With this order, an index finds a page without sorting every failure.
        .order_by(Result.run_id.desc())
    )
    newest_run_first = Result.position - cast(Result.run_id, BigInteger) * POSITIONS_A_RUN
    page = paging.fetch_columns(session, query, newest_run_first, lambda row: row)
    # Apart, so that a run's header is parsed once, and not for each of its thousands of failures.
    runs = Run.uuid.in_({row["run_id"] for row in page.items})
    branches = dict(session.execute(select(Run.uuid, _branch_of_run(project)).where(runs)).all())
    failures = [Failure(**row, branch=branches[row["run_id"]]) for row in page.items]
    return Page(items=failures, next=page.next)


def later_on_branch(
    session: Session, project: Project, commit: Commit, branch: str | None
) -> ColumnElement[bool]:
    """For a `Run`: that its commit follows this one in the branch's history."""
    timeline = load_timeline(session, project, branch)
    position = timeline.position_of.get(commit.id, len(timeline.commit_ids))
    return Run.commit_id == any_of(timeline.commit_ids[position + 1 :])


@dataclass(frozen=True)
class RunFilter:
    commit: Name | None = None
    machine: Name | None = None
    config: Name | None = None
    branch: Name | None = None
    failed: Annotated[bool, Query(description="Only those with a failure.")] = False

    def conditions(self, session: Session, project: Project) -> list[ColumnElement[bool]]:
        wanted = [(Run.machine, self.machine), (Run.config, self.config)]
        conditions = [column == value for column, value in wanted if value]
        if self.branch:
            conditions.append(_branch_of_run(project) == self.branch)
        if self.commit:
            conditions.append(Run.commit_id == resolve(session, project, "commit", self.commit).id)
        if self.failed:
            conditions.append(Run.id.in_(select(Result.run_id).where(HAS_FAILED)))
        return [Run.project_id == project.id, *conditions]


def list_runs(
    session: Session, project: Project, wanted: RunFilter, order: RunOrder, paging: PageRequest
) -> Page[RunSummary]:
    by_start = func.row_number().over(order_by=[Run.started_at.desc(), Run.id.desc()])
    ranked = select(Run.id, (by_start if order == "started" else -Run.id).label("key"))
    chosen = ranked.where(*wanted.conditions(session, project)).subquery()
    failures = select(func.count()).where(Result.run_id == Run.id, HAS_FAILED).scalar_subquery()
    query = (
        select(Run.uuid.label("id"), Run.machine, Run.config, Run.started_at)
        .add_columns(Commit.hash.label("commit"), Commit.subject, failures.label("failures"))
        .add_columns(Commit.name.label("commit_name"), (~IS_NOT_RETRACTED).label("retracted"))
        .add_columns(_branch_of_run(project))
        .join_from(Run, Commit)
        .join(chosen, chosen.c.id == Run.id)
    )
    return paging.fetch_columns(session, query, chosen.c.key, RunSummary.model_validate)


def environment_changes(
    session: Session, project: Project, machine: str, config: str, branch: str | None
) -> list[EnvironmentChange]:
    """Along the branch, by each commit's first run. A missing fact has not changed."""
    query = select(Commit.hash, BranchCommit.position, Run.header["environment"])
    query = query.join_from(Run, Commit).join(BranchCommit, in_history(session, project, branch))
    query = query.where(Run.machine == machine, Run.config == config, IS_NOT_RETRACTED)
    known: dict[str, Any] = {}
    changes, last = [], None
    for commit, position, facts in session.execute(query.order_by(BranchCommit.position, Run.id)):
        if commit != last:
            moved = {
                name: (old, new)
                for key, value in facts.items()
                if known.get(key, value) != value
                for name, (old, new) in named_changes(key, known[key], value).items()
            }
            if moved:
                changes.append(EnvironmentChange(commit=commit, position=position, facts=moved))
            known, last = known | facts, commit
    return changes
