from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, SQLColumnExpression, String, and_, cast, func, select, true

from pgaswatch.documents import Name
from pgaswatch_server.alerts.models import Alert
from pgaswatch_server.commits.models import Commit, Release
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.series.models import Series
from pgaswatch_server.web.dependencies import Database
from pgaswatch_server.web.paging import Page

router = APIRouter(tags=["search"])

_OF_EACH_KIND = 8


class Hit(BaseModel):
    kind: Literal["benchmark", "commit", "alert"]
    key: str = Field(description="The benchmark's name, the commit's hash or the alert's id.")
    label: str


@router.get("/projects/{name}/search")
def search(session: Database, project: NamedProject, q: Name) -> Page[Hit]:
    """The first few of each kind that hold every word of `q`."""

    def matches(*texts: SQLColumnExpression[str]) -> ColumnElement[bool]:
        joined = func.concat_ws(" ", *texts)
        return and_(true(), *(joined.icontains(word, autoescape=True) for word in q.split()))

    benchmarks = select(Series.benchmark.label("key"), Series.benchmark).distinct()
    benchmarks = benchmarks.where(
        Series.project_id == project.id, matches(Series.benchmark, Series.variant, Series.metric)
    )
    commits = select(Commit.hash, Commit.subject).where(Commit.project_id == project.id)
    commits = commits.where(
        (Commit.hash.istartswith(q.strip(), autoescape=True) & ~Commit.is_label)
        | matches(Commit.subject)
        | Commit.id.in_(select(Release.commit_id).where(matches(Release.name)))
    )
    number = cast(Alert.id, String)
    alerts = select(number, Alert.summary).where(Alert.project_id == project.id, ~Alert.withdrawn)
    alerts = alerts.where(
        (number == q.strip(" #")) | matches(Alert.summary, Alert.note, Alert.ticket)
    )
    queries = {
        "benchmark": benchmarks.order_by(Series.benchmark),
        "commit": commits.order_by(
            Commit.name.is_distinct_from(q.strip()), Commit.committed_at.desc()
        ),
        "alert": alerts.order_by(-Alert.id),
    }
    hits = [
        Hit.model_validate({"kind": kind, "key": key, "label": label})
        for kind, query in queries.items()
        for key, label in session.execute(query.limit(_OF_EACH_KIND))
    ]
    return Page(items=hits, next=None)
