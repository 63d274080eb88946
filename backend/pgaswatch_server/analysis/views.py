from datetime import datetime

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import select

from pgaswatch_server.analysis.failures import Stage
from pgaswatch_server.analysis.models import AnalysisFailure
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.web.dependencies import Database
from pgaswatch_server.web.paging import Page, Paging
from pgaswatch_server.web.schemas import FromRow

router = APIRouter(tags=["alerts"])


class AnalysisFailureView(FromRow):
    stage: Stage = Field(description="Finding `changes`, writing `alerts`, or the whole `project`.")
    machine: str | None
    config: str | None
    benchmark: str | None
    series_id: int | None
    error: str = Field(description="The kind of error. The worker's log has the details.")
    failed_at: datetime


@router.get("/projects/{name}/analysis-failures")
def list_analysis_failures(
    session: Database, project: NamedProject, paging: Paging
) -> Page[AnalysisFailureView]:
    """The parts of the project whose latest analysis failed, so that alerts may be missing."""
    query = select(AnalysisFailure).filter_by(project_id=project.id)
    return paging.fetch(
        session, query, AnalysisFailure.id, lambda row: AnalysisFailureView.model_validate(row[0])
    )
