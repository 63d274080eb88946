from fastapi import APIRouter

from pgaswatch.documents.runs import Name
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Page
from pgaswatch_server.reports.search import service
from pgaswatch_server.reports.search.service import Hit

router = APIRouter(tags=["search"])


@router.get("/projects/{name}/search")
def search(session: Database, project: NamedProject, q: Name) -> Page[Hit]:
    """The first few benchmarks, commits and alerts that contain every word of `q`."""
    return service.search(session, project, q)
