"""Pages of a project's commits, branches and releases."""

from sqlalchemy import exists, func, select, union
from sqlalchemy.orm import Session

from pgaswatch_server.history.queries import find_branch, in_history, releases_of
from pgaswatch_server.history.revisions import hash_of
from pgaswatch_server.history.schemas import (
    BranchView,
    CommitView,
    NamedCommitView,
    NameView,
    OutsideCommits,
    ReleaseView,
)
from pgaswatch_server.platform.models.commits import Branch, BranchCommit, Commit, Release
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest
from pgaswatch_server.platform.web.series_filter import SeriesFilter


def list_commits(
    session: Session,
    project: Project,
    wanted: SeriesFilter,
    branch: str | None,
    paging: PageRequest,
) -> Page[CommitView]:
    query = select(Commit).join(BranchCommit, in_history(session, project, branch))
    if conditions := wanted.conditions():
        # One index lookup for each commit of the page. The planner cannot make this a full scan.
        measured = (
            select(Run.id)
            .join_from(Run, Result)
            .join(Series, Series.id == Result.series_id)
            .where(Series.project_id == project.id, Result.status == "ok", *conditions)
            .where(Run.commit_id == Commit.id)
        )
        query = query.where(measured.limit(1).scalar_subquery().is_not(None))
    return paging.fetch(
        session, query, -BranchCommit.position, lambda row: CommitView.model_validate(row.Commit)
    )


def list_branches(session: Session, project: Project, paging: PageRequest) -> Page[BranchView]:
    query = select(Branch).where(Branch.project_id == project.id)
    return paging.fetch(
        session, query, Branch.id, lambda row: BranchView.model_validate(row.Branch)
    )


def commits_outside(session: Session, project: Project, name: str | None) -> OutsideCommits:
    branch = find_branch(session, project, name or project.main_branch)
    has_runs = exists().where(Run.commit_id == Commit.id, IS_NOT_RETRACTED)
    query = select(Commit, func.count().over()).join(BranchCommit).where(has_runs)
    query = query.filter_by(branch_id=branch and branch.id, position=None)
    rows = session.execute(query.order_by(Commit.committed_at.desc(), Commit.id).limit(10)).all()
    newest = [NamedCommitView.model_validate(commit) for commit, _ in rows]
    return OutsideCommits(count=rows[0][1] if rows else 0, newest=newest)


def list_releases(
    session: Session, project: Project, branch: str | None, paging: PageRequest
) -> Page[ReleaseView]:
    releases = releases_of(project)
    query = select(releases.c.name, Commit.hash.label("commit"), BranchCommit.position)
    query = query.join_from(releases, Commit, Commit.id == releases.c.commit_id)
    query = query.join(BranchCommit, in_history(session, project, branch))
    rows = session.execute(query.order_by(-BranchCommit.position, releases.c.name)).all()
    return paging.slice(rows, ReleaseView.model_validate)


def list_commit_names(session: Session, project: Project, paging: PageRequest) -> Page[NameView]:
    own = select(Commit.hash.label("commit"), Commit.is_label.label("is_label")).where(
        Commit.project_id == project.id
    )
    labels = own.add_columns(Commit.subject.label("name")).where(Commit.is_label)
    names = union(labels, own.add_columns(Release.name).join_from(Commit, Release)).subquery()
    is_shown = names.c.name == Commit.name
    query = select(names).join(
        Commit, (Commit.project_id == project.id) & (Commit.hash == names.c.commit)
    )
    rows = session.execute(query.order_by(is_shown.desc(), names.c.name, names.c.commit)).all()
    return paging.slice(rows, NameView.model_validate)


def list_commits_between(
    session: Session,
    project: Project,
    good: str,
    bad: str,
    branch: str | None,
    paging: PageRequest,
) -> Page[CommitView]:
    on_branch = in_history(session, project, branch)
    after, up_to = (
        session.scalar(select(BranchCommit.position).where(on_branch, Commit.hash == end))
        for end in (hash_of(session, project, good), hash_of(session, project, bad))
    )
    if after is None and branch is not None:
        # Without a commit graph, a branch's history begins after its fork.
        after = -1
    if after is None or up_to is None:
        return Page(items=[], next=None)
    query = select(Commit).join(BranchCommit, on_branch)
    query = query.where(BranchCommit.position > after, BranchCommit.position <= up_to)
    return paging.fetch(
        session, query, -BranchCommit.position, lambda row: CommitView.model_validate(row.Commit)
    )
