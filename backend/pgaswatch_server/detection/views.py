from fastapi import APIRouter

from pgaswatch_server.detection.failures import list_failures
from pgaswatch_server.detection.schemas import AnalysisFailureView, UnstableSeries
from pgaswatch_server.detection.unstable_series import list_unstable_series
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Page, Paging

router = APIRouter(tags=["alerts"])


@router.get("/projects/{name}/analysis-failures")
def list_analysis_failures(
    session: Database, project: NamedProject, paging: Paging
) -> Page[AnalysisFailureView]:
    """The parts of the project whose latest analysis failed, so that alerts may be missing."""
    return list_failures(session, project, paging)


@router.get("/projects/{name}/unstable-series")
def list_unstable(session: Database, project: NamedProject, paging: Paging) -> Page[UnstableSeries]:
    """The series that keep flipping between levels. Their flips raise no alert."""
    return list_unstable_series(session, project, paging)
