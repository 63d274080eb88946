"""Filters, orders and counts a project's alerts."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from fastapi import Query
from sqlalchemy import BigInteger, ColumnElement, Integer, case, cast, func, select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import Name, Text
from pgaswatch_server.alerts.schemas import AlertCounts, AlertView, Priority, State
from pgaswatch_server.alerts.service import views_of
from pgaswatch_server.history.revisions import Ancestry, resolve
from pgaswatch_server.platform.core.database import any_of, as_dicts
from pgaswatch_server.platform.models.alerts import INNOCENT_CAUSES, Alert, Change
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest

Order = Literal["newest", "urgency"]
_Id = Annotated[int | None, Query(ge=0, lt=2**31)]

_RANK = case(
    {priority: rank for rank, priority in enumerate(reversed(get_args(Priority)))},
    value=Alert.priority,
)
_IS_OPEN = cast(Alert.state == "open", Integer)
_URGENCY = case(
    (Alert.withdrawn | Alert.state.not_in(["open", "acknowledged"]), 0),
    (Alert.kind == "improvement", _IS_OPEN),
    else_=2 + 4 * _RANK + 2 * _IS_OPEN + cast(Alert.cause.not_in(INNOCENT_CAUSES), Integer),
)
MOST_URGENT_FIRST = -(cast(_URGENCY, BigInteger) * 2**31 + Alert.id)
_KEYS = {"newest": -Alert.id, "urgency": MOST_URGENT_FIRST}
_IS_SUSPECTED = Alert.suspected & ~Alert.withdrawn


@dataclass(frozen=True)
class AlertFilter:
    state: Annotated[list[State] | None, Query()] = None
    priority: Annotated[list[Priority] | None, Query()] = None
    machine: Name | None = None
    config: Name | None = None
    benchmark: Name | None = None
    series: _Id = None
    assignee: Annotated[Text | None, Query(description="Empty for unassigned alerts.")] = None
    merged_into: _Id = None
    withdrawn: bool | None = None
    after: Annotated[
        Name | None, Query(description="Only at later commits of the main branch.")
    ] = None

    def conditions(self, session: Session, project: Project) -> list[ColumnElement[bool]]:
        conditions = [Alert.project_id == project.id, Alert.merged_into == self.merged_into]
        if self.merged_into is None:
            conditions.append(~Alert.withdrawn | Alert.is_triaged)
        if self.withdrawn is not None:
            conditions.append(Alert.withdrawn == self.withdrawn)
        if self.state:
            conditions.append(Alert.state.in_(self.state))
        if self.priority:
            conditions.append(Alert.priority.in_(self.priority))
        if self.machine:
            conditions.append(Alert.machine == self.machine)
        if self.assignee is not None:
            conditions.append(Alert.assignee == self.assignee)
        if self.after:
            ancestry = Ancestry(session, project)
            earlier = ancestry.ids(resolve(session, project, "after", self.after))
            later = ancestry.main.position_of.keys() - earlier
            conditions.append(Alert.bad_commit_id == any_of(later))
        moved = select(Change.alert_id).join(Series).where(Series.project_id == project.id)
        wanted = [
            (Series.config, self.config),
            (Series.benchmark, self.benchmark),
            (Series.id, self.series),
        ]
        # One series must meet them all.
        if given := [column == value for column, value in wanted if value is not None]:
            conditions.append(Alert.id.in_(moved.where(*given)))
        return conditions


def list_alerts(
    session: Session,
    project: Project,
    wanted: AlertFilter,
    suspected: bool,
    order: Order,
    paging: PageRequest,
) -> Page[AlertView]:
    query = select(Alert).where(*wanted.conditions(session, project))
    query = query.where(_IS_SUSPECTED if suspected else ~_IS_SUSPECTED)
    page = paging.fetch(session, query, _KEYS[order], lambda row: row.Alert)
    return Page(items=views_of(session, page.items), next=page.next)


def count_alerts(session: Session, project: Project, wanted: AlertFilter) -> AlertCounts:
    conditions = wanted.conditions(session, project)
    groups = (Alert.kind, Alert.state, Alert.priority, _IS_SUSPECTED.label("suspected"))
    counts = select(*groups, Alert.withdrawn, func.count().label("count"))
    names = {
        "machines": select(Alert.machine),
        "configs": select(Series.config).join_from(Alert, Change).join(Series),
        "benchmarks": select(Series.benchmark).join_from(Alert, Change).join(Series),
        "assignees": select(Alert.assignee).where(Alert.assignee != ""),
    }
    return AlertCounts.model_validate(
        {
            "counts": as_dicts(
                session, counts.where(*conditions).group_by(*groups, Alert.withdrawn)
            ),
            **{
                field: sorted(session.scalars(query.where(*conditions).distinct()))
                for field, query in names.items()
            },
        }
    )
