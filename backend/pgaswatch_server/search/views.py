from fastapi import APIRouter

from pgaswatch.documents import Name
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.search import service
from pgaswatch_server.search.service import Hit
from pgaswatch_server.web.dependencies import Database
from pgaswatch_server.web.paging import Page

router = APIRouter(tags=["search"])


@router.get("/projects/{name}/search")
def search(session: Database, project: NamedProject, q: Name) -> Page[Hit]:
    """The first few benchmarks, commits and alerts that contain every word of `q`."""
    return service.search(session, project, q)
