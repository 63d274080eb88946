from fastapi import APIRouter

from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.reports.accuracy.schemas import Accuracy
from pgaswatch_server.reports.accuracy.service import accuracy_of

router = APIRouter(tags=["machines"])


@router.get("/projects/{name}/accuracy")
def list_accuracy(session: Database, project: NamedProject, paging: Paging) -> Page[Accuracy]:
    """For each machine and config: its false alarms, and the smallest change that it can show."""
    return paging.slice(accuracy_of(session, project), lambda accuracy: accuracy)
