from fastapi import APIRouter

from pgaswatch.documents import Name
from pgaswatch_server.commits.revisions import resolve
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.reports.schemas import Report
from pgaswatch_server.reports.service import Reporter
from pgaswatch_server.web.dependencies import Database

router = APIRouter(tags=["reports"])


@router.get("/projects/{name}/report")
def get_report(session: Database, project: NamedProject, base: Name, head: Name) -> Report:
    """`base` and `head` are releases, branches or hashes."""
    old, new = resolve(session, project, "base", base), resolve(session, project, "head", head)
    return Reporter(session, project).report(old, new)
