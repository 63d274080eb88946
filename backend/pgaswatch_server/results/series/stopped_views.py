from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import select

from pgaswatch_server.history.schemas import CommitName
from pgaswatch_server.platform.core.database import as_dicts
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Page, Paging
from pgaswatch_server.results.series.schemas import SeriesView
from pgaswatch_server.results.series.stopped import stopped_series

router = APIRouter(tags=["series"])


class StoppedSeries(SeriesView):
    last_commit: str = Field(description="The newest commit at which it has a result.")
    last_name: CommitName
    missed_commits: int = Field(description="How many its machine and config have measured since.")


@router.get("/projects/{name}/stopped-series")
def list_stopped_series(
    session: Database, project: NamedProject, paging: Paging
) -> Page[StoppedSeries]:
    """Series that are missing from the newest commits that their machine and config measured.

    A series must have missed three times its usual interval. The most recent come first.
    """
    page = paging.slice(stopped_series(session, project), lambda stopped: stopped)
    columns = select(*(getattr(Series, field) for field in SeriesView.model_fields))
    listed = columns.where(Series.id.in_([stopped.series_id for stopped in page.items]))
    series = {row["id"]: row for row in as_dicts(session, listed)}
    named = select(Commit.id, Commit.hash.label("last_commit"), Commit.name.label("last_name"))
    named = named.where(Commit.id.in_({stopped.last_commit_id for stopped in page.items}))
    commits = {row["id"]: row for row in as_dicts(session, named)}
    items = [
        StoppedSeries.model_validate(
            commits[stopped.last_commit_id] | series[stopped.series_id] | stopped._asdict()
        )
        for stopped in page.items
    ]
    return Page(items=items, next=page.next)
