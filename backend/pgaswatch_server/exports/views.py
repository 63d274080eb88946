from fastapi import APIRouter
from sqlalchemy import select

from pgaswatch.documents import Name, StoredResult
from pgaswatch_server.access.guard import needs
from pgaswatch_server.commits.models import BranchCommit, Commit
from pgaswatch_server.commits.queries import in_history
from pgaswatch_server.commits.revisions import resolve
from pgaswatch_server.exports import reading
from pgaswatch_server.exports.restoring import restore_records
from pgaswatch_server.exports.schemas import Records
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.series.filters import Filter
from pgaswatch_server.web.dependencies import WAKES_WORKER, Database
from pgaswatch_server.web.paging import Page, Paging

router = APIRouter(tags=["exports"])


@router.get("/projects/{name}/results")
def list_results(
    session: Database,
    project: NamedProject,
    series: Filter,
    paging: Paging,
    branch: Name | None = None,
    commit: Name | None = None,
) -> Page[StoredResult]:
    """With every sample, in the order of their upload."""
    conditions = series.conditions()
    if branch:
        conditions.append(select(BranchCommit).where(in_history(session, project, branch)).exists())
    if commit:
        conditions.append(Commit.id == resolve(session, project, "commit", commit).id)
    return reading.list_results(session, project, conditions, paging)


@router.get("/projects/{name}/records")
def get_records(session: Database, project: NamedProject) -> Records:
    """All but the runs, and never a token, a member or a destination."""
    return reading.read_records(session, project)


@router.put("/projects/{name}/records", dependencies=WAKES_WORKER, openapi_extra=needs("admin"))
def put_records(session: Database, project: NamedProject, records: Records) -> dict[str, int]:
    """Takes what another server gave, once its runs have been uploaded."""
    restore_records(session, project, records)
    session.commit()
    return {"alerts": len(records.alerts), "jobs": len(records.jobs)}
