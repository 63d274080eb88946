from typing import Any

from sqlalchemy import ColumnElement, Row, func, or_, select
from sqlalchemy.orm import Session, joinedload

from pgaswatch_server.alerts.models import Alert, Change
from pgaswatch_server.alerts.schemas import AlertView, ChangeView, State, Triage, kind_of
from pgaswatch_server.projects.models import Project
from pgaswatch_server.refusals import NotFoundError
from pgaswatch_server.web.paging import Page, PageRequest


def get_alert(session: Session, alert_id: int) -> Alert:
    alert = session.get(Alert, alert_id)
    if alert is None:
        raise NotFoundError("id", f"there is no alert {alert_id}")
    return alert


def list_alerts(
    session: Session, project: Project, state: State | None, paging: PageRequest
) -> Page[AlertView]:
    standing_or_triaged = or_(~Alert.withdrawn, Alert.state != "open", Alert.note != "")
    query = select(Alert).where(Alert.project_id == project.id, standing_or_triaged)
    if state is not None:
        query = query.where(Alert.state == state)
    return paging.fetch(session, query, -Alert.id, lambda row: view_of(session, row.Alert))


def apply_triage(alert: Alert, triage: Triage) -> None:
    if triage.state is not None:
        alert.state = triage.state
    if triage.note is not None:
        alert.note = triage.note


def view_of(session: Session, alert: Alert) -> AlertView:
    return AlertView.model_validate(
        {
            **{column.name: getattr(alert, column.name) for column in Alert.__table__.columns},
            "project": session.get_one(Project, alert.project_id).name,
            "good_commit": alert.good.hash,
            "bad_commit": alert.bad.hash,
            "good_subject": alert.good.subject,
            "bad_subject": alert.bad.subject,
        }
    )


def list_changes(
    session: Session, which: ColumnElement[bool], paging: PageRequest
) -> Page[ChangeView]:
    """The changes that belong to an alert, largest first."""
    size = func.least(Change.before, Change.after) / func.greatest(Change.before, Change.after)
    rank = func.row_number().over(order_by=[size, Change.series_id, Change.bad_commit_id])
    ranked = (
        select(Change.series_id, Change.bad_commit_id, rank.label("rank"))
        .where(which, Change.alert_id.is_not(None))
        .subquery()
    )
    same_change = (ranked.c.series_id == Change.series_id) & (
        ranked.c.bad_commit_id == Change.bad_commit_id
    )
    query = (
        select(Change)
        .join(ranked, same_change)
        .options(joinedload(Change.good), joinedload(Change.bad))
    )
    return paging.fetch(session, query, ranked.c.rank, _change_view)


def _change_view(row: Row[Any]) -> ChangeView:
    change: Change = row.Change
    return ChangeView.model_validate(
        {
            **{column.name: getattr(change, column.name) for column in Change.__table__.columns},
            "series": change.series,
            "kind": kind_of(change.before, change.after, change.series.better),
            "good_commit": change.good.hash,
            "bad_commit": change.bad.hash,
        }
    )
