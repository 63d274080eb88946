from fastapi import APIRouter

from pgaswatch.documents.runs import Moment
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.reports.morning.schemas import Morning
from pgaswatch_server.reports.morning.service import morning_of

router = APIRouter(tags=["reports"])


@router.get("/projects/{name}/morning")
def get_morning(session: Database, project: NamedProject, since: Moment) -> Morning:
    """What is new on all machines, and which alerts wait for a re-run."""
    return morning_of(session, project, since)
