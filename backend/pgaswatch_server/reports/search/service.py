"""Finds the benchmarks, commits and alerts that match a search text."""

import re
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import (
    ColumnElement,
    Select,
    SQLColumnExpression,
    String,
    and_,
    case,
    cast,
    false,
    func,
    select,
    true,
)
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.commits import Commit, Release
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.triage import AlertEvent
from pgaswatch_server.platform.web.paging import Page

_OF_EACH_KIND = 8
_NUMBER = re.compile(r"(?:alert\s*)?#?\s*([0-9]+)", re.IGNORECASE)


class Hit(BaseModel):
    kind: Literal["benchmark", "commit", "alert"]
    key: str = Field(description="The benchmark's name, the commit's hash or the alert's id.")
    label: str
    machine: str | None = Field(default=None, description="An alert's machine.")
    metric: str | None = Field(default=None, description="A benchmark's, if the text names it.")


def search(session: Session, project: Project, text: str) -> Page[Hit]:

    def matches(*texts: SQLColumnExpression[str]) -> ColumnElement[bool]:
        joined = func.concat_ws(" ", *texts)
        return and_(true(), *(joined.icontains(word, autoescape=True) for word in text.split()))

    metric = case((~matches(Series.benchmark, Series.variant), Series.metric))
    label = func.concat_ws(" ", Series.benchmark, metric).label("label")
    benchmarks = select(Series.benchmark.label("key"), label, metric.label("metric")).distinct()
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
    number, asked = cast(Alert.id, String), _NUMBER.fullmatch(text.strip())
    is_asked = number == asked[1] if asked else false()
    comments = select(func.string_agg(AlertEvent.details["text"].as_string(), " "))
    comments = comments.where(AlertEvent.alert_id == Alert.id, AlertEvent.action == "comment")
    triage = Alert.note, Alert.ticket, Alert.assignee, comments.scalar_subquery()
    alerts = select(number.label("key"), Alert.summary.label("label"), Alert.machine)
    alerts = alerts.where(Alert.project_id == project.id).where(
        is_asked
        | (~Alert.withdrawn & matches(Alert.summary, Alert.machine, *triage))
        # What people wrote on a merged or withdrawn alert is still theirs to find.
        | (Alert.withdrawn & matches(*triage))
    )
    queries: dict[str, Select[Any, Any] | Select[Any, Any, Any]] = {
        "benchmark": benchmarks.order_by(label),
        "commit": commits.order_by(
            Commit.name.is_distinct_from(text.strip()), Commit.committed_at.desc()
        ),
        "alert": alerts.order_by(case((is_asked, 0), else_=1), -Alert.id),
    }
    hits = [
        Hit.model_validate({"kind": kind, **row._asdict()})
        for kind, query in queries.items()
        for row in session.execute(query.limit(_OF_EACH_KIND))
    ]
    if asked:
        hits.sort(key=lambda hit: (hit.kind, hit.key) != ("alert", asked[1]))
    return Page(items=hits, next=None)
