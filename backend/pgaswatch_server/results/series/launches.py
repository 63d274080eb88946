"""A series' single launches, at a commit and at the measured commits beside it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query
from sqlalchemy import ARRAY, ColumnElement, Double, case, exists, func, literal, select
from sqlalchemy.dialects.postgresql import distinct_on
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import Name
from pgaswatch_server.history.queries import in_history
from pgaswatch_server.history.revisions import resolve
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.core.errors import NotFoundError
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import HAS_FAILED, Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest
from pgaswatch_server.results.series.node_kinds import node_kind_column
from pgaswatch_server.results.series.queries import is_failure_of, launched_with
from pgaswatch_server.results.series.schemas import LaunchView


@dataclass(frozen=True)
class LaunchFilter:
    commit: Name
    before: Annotated[int, Query(ge=0, le=1_000)] = 0
    after: Annotated[int, Query(ge=0, le=1_000)] = 0
    branch: Name | None = None
    samples: bool = True


def list_launches(
    session: Session, series: Series, wanted: LaunchFilter, paging: PageRequest
) -> Page[LaunchView]:
    project = session.get_one(Project, series.project_id)
    on_branch, is_launch = in_history(session, project, wanted.branch), _is_launch(session, series)
    commit_ids = _commit_ids(session, project, wanted, on_branch, is_launch)
    is_own = Result.series_id == series.id
    launches = (
        select(Commit.hash.label("commit"), Commit.name.label("commit_name"), BranchCommit.position)
        .add_columns(Run.uuid.label("run_id"), Run.started_at, Result.status)
        .add_columns(Result.disturbed, Result.oversubscribed)
        .add_columns(node_kind_column(session, series, wanted.branch).label("node_kind"))
        .add_columns(case((is_own, Result.value)).label("value"))
        .add_columns(
            case(
                (is_own & literal(wanted.samples), Result.samples), else_=literal([], ARRAY(Double))
            ).label("samples")
        )
        .join_from(Result, Run)
        .join(Commit, Commit.id == Run.commit_id)
        .join(BranchCommit, on_branch)
        .where(Run.commit_id == any_of(commit_ids), is_launch)
        .ext(distinct_on(Run.id))
        .order_by(Run.id, is_own.desc(), HAS_FAILED.desc())
        .subquery()
    )
    order = launches.c.position, launches.c.started_at, launches.c.run_id
    ranked = select(launches, func.row_number().over(order_by=order).label("rank")).subquery()
    return paging.fetch_columns(session, select(ranked), ranked.c.rank, LaunchView.model_validate)


def _is_launch(session: Session, series: Series) -> ColumnElement[bool]:
    """A series that records only failures worked wherever the rest of its launch did."""
    worked = Result.status == "ok"
    is_own = Result.series_id == series.id
    alike = Result.series_id == any_of(session.scalars(launched_with(series)))
    has_values = session.scalar(select(exists().where(is_own, worked)))
    return alike & (is_failure_of(series) | (worked & is_own if has_values else worked))


def _commit_ids(
    session: Session,
    project: Project,
    wanted: LaunchFilter,
    on_branch: ColumnElement[bool],
    is_launch: ColumnElement[bool],
) -> list[int]:
    commit, position = resolve(session, project, "commit", wanted.commit), BranchCommit.position
    commits = select(Commit.id).join(BranchCommit, on_branch)
    centre = session.scalar(commits.with_only_columns(position).where(Commit.id == commit.id))
    if centre is None:
        raise NotFoundError("commit", f"the branch has no commit {commit.hash}")
    runs = select(Run.id).join(Result).where(Run.commit_id == Commit.id, is_launch)
    measured = commits.where(runs.limit(1).scalar_subquery().is_not(None))
    earlier = measured.where(position < centre).order_by(position.desc()).limit(wanted.before)
    later = measured.where(position > centre).order_by(position).limit(wanted.after)
    return [*session.scalars(earlier), commit.id, *session.scalars(later)]
