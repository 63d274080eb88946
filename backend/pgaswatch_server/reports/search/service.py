"""Finds the benchmarks, commits and alerts that match a search text."""

from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import (
    ColumnElement,
    Select,
    SQLColumnExpression,
    String,
    and_,
    cast,
    func,
    select,
    true,
)
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.commits import Commit, Release
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page

_OF_EACH_KIND = 8


class Hit(BaseModel):
    kind: Literal["benchmark", "commit", "alert"]
    key: str = Field(description="The benchmark's name, the commit's hash or the alert's id.")
    label: str
    machine: str | None = Field(default=None, description="An alert's machine.")


def search(session: Session, project: Project, text: str) -> Page[Hit]:

    def matches(*texts: SQLColumnExpression[str]) -> ColumnElement[bool]:
        joined = func.concat_ws(" ", *texts)
        return and_(true(), *(joined.icontains(word, autoescape=True) for word in text.split()))

    benchmarks = select(Series.benchmark.label("key"), Series.benchmark.label("label")).distinct()
    benchmarks = benchmarks.where(
        Series.project_id == project.id, matches(Series.benchmark, Series.variant, Series.metric)
    )
    benchmarks = benchmarks.where(Series.joined_to.is_(None))
    commits = select(Commit.hash.label("key"), Commit.subject.label("label"))
    commits = commits.where(Commit.project_id == project.id)
    commits = commits.where(
        (Commit.hash.istartswith(text.strip(), autoescape=True) & ~Commit.is_label)
        | matches(Commit.subject)
        | Commit.id.in_(select(Release.commit_id).where(matches(Release.name)))
    )
    number = cast(Alert.id, String)
    alerts = select(number.label("key"), Alert.summary.label("label"), Alert.machine)
    alerts = alerts.where(Alert.project_id == project.id, ~Alert.withdrawn)
    alerts = alerts.where(
        (number == text.strip(" #"))
        | matches(Alert.summary, Alert.note, Alert.ticket, Alert.machine)
    )
    queries: dict[str, Select[Any, Any] | Select[Any, Any, Any]] = {
        "benchmark": benchmarks.order_by(Series.benchmark),
        "commit": commits.order_by(
            Commit.name.is_distinct_from(text.strip()), Commit.committed_at.desc()
        ),
        "alert": alerts.order_by(-Alert.id),
    }
    hits = [
        Hit.model_validate({"kind": kind, **row._asdict()})
        for kind, query in queries.items()
        for row in session.execute(query.limit(_OF_EACH_KIND))
    ]
    return Page(items=hits, next=None)
