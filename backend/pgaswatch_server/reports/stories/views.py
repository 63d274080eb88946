from typing import Annotated

from fastapi import APIRouter, Query

from pgaswatch.documents.runs import Name
from pgaswatch_server.platform.web.dependencies import Database, RowId
from pgaswatch_server.reports.stories.periods import periods_of
from pgaswatch_server.reports.stories.rows import rows_of
from pgaswatch_server.reports.stories.schemas import Story
from pgaswatch_server.results.series.queries import get_series

router = APIRouter(tags=["reports"])


@router.get("/series/{id}/story")
def get_story(
    session: Database,
    id: RowId,
    branch: Name | None = None,
    commits: Annotated[int, Query(ge=2, le=500)] = 60,
) -> Story:
    """The scaling curve that the series is a point of, at its newest measured `commits`."""
    columns, rows = rows_of(session, get_series(session, id), branch, commits)
    periods = periods_of(rows, [commit.short_name for commit in columns])
    return Story.model_validate({"commits": columns, "rows": rows, "periods": periods})
