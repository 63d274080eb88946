from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, func, select
from sqlalchemy.dialects.postgresql import distinct_on
from sqlalchemy.orm import Session, joinedload

from pgaswatch_server.alerts.badge import badge
from pgaswatch_server.alerts.notes.schemas import NoteView
from pgaswatch_server.alerts.notes.service import notes_beside
from pgaswatch_server.alerts.schemas import AlertView, ChangeView, FailedSeries
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.core.errors import NotFoundError
from pgaswatch_server.platform.models.alerts import BLAMES_THE_RUNTIME, Alert, Change
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import HAS_FAILED, Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.paging import Page, PageRequest


def get_alert(session: Session, alert_id: int) -> Alert:
    alert = session.get(Alert, alert_id)
    if alert is None:
        raise NotFoundError("id", f"there is no alert {alert_id}")
    return alert


def view_of(session: Session, alert: Alert) -> AlertView:
    return views_of(session, [alert])[0]


def views_of(session: Session, alerts: Sequence[Alert]) -> list[AlertView]:
    """The alerts must be of one project."""
    notes = notes_beside(session, alerts)
    moved = select(Change.alert_id, func.array_agg(Series.config.distinct())).join(Series)
    moved = moved.where(Change.alert_id == any_of(alert.id for alert in alerts))
    configs = dict(session.execute(moved.group_by(Change.alert_id)).all())
    return [
        _view(session, alert, notes.get(alert.id, []), sorted(configs.get(alert.id, [])))
        for alert in alerts
    ]


def _view(session: Session, alert: Alert, notes: list[NoteView], configs: list[str]) -> AlertView:
    return AlertView.model_validate(
        {
            **{column.name: getattr(alert, column.name) for column in Alert.__table__.columns},
            "project": session.get_one(Project, alert.project_id).name,
            "machine_notes": notes,
            "configs": configs,
            "good_commit": alert.good.hash,
            "bad_commit": alert.bad.hash,
            "fixed_commit": alert.fixed_by.hash if alert.fixed_by else None,
            "good_name": alert.good.name,
            "bad_name": alert.bad.name,
            "fixed_name": alert.fixed_by.name if alert.fixed_by else None,
            "good_subject": alert.good.subject,
            "bad_subject": alert.bad.subject,
        }
    )


def _list_changes(
    session: Session, which: ColumnElement[bool], paging: PageRequest, *first: ColumnElement[bool]
) -> Page[ChangeView]:
    """The steps, stalls and drifts of an alert, in the order of `first` and then by size."""
    rank = func.row_number().over(
        order_by=[*first, -Change.size, Change.series_id, Change.bad_commit_id]
    )
    ranked = (
        select(Change.id, rank.label("rank"))
        .where(which, Change.alert_id.is_not(None), Change.before.is_not(None))
        .subquery()
    )
    query = (
        select(Change)
        .join(ranked, ranked.c.id == Change.id)
        .options(joinedload(Change.good), joinedload(Change.bad))
    )
    return paging.fetch(session, query, ranked.c.rank, _change_view)


def _change_view(row: Row[Any]) -> ChangeView:
    change: Change = row.Change
    return ChangeView.model_validate(
        {
            **{column.name: getattr(change, column.name) for column in Change.__table__.columns},
            "series": change.series,
            "good_commit": change.good.hash,
            "bad_commit": change.bad.hash,
        }
    )


def project_badge(session: Session, project: Project, machine: str | None) -> str:
    place = {"project_id": project.id, **({"machine": machine} if machine else {})}
    alerts = select(func.count(Alert.id)).filter_by(**place, state="open", branch=None)
    count = session.execute(alerts.where(BLAMES_THE_RUNTIME)).scalar_one()
    has_results = session.execute(select(select(Series).filter_by(**place).exists())).scalar_one()
    return badge(count, has_results=has_results)


def list_series_changes(
    session: Session, series: Series, branch: str | None, paging: PageRequest
) -> Page[ChangeView]:
    if branch == session.get_one(Project, series.project_id).main_branch:
        branch = None
    raised = select(Alert.id).where(Alert.project_id == series.project_id, ~Alert.suspected)
    raised = raised.where(Alert.branch == branch)
    which = (Change.series_id == series.id) & Change.alert_id.in_(raised)
    return _list_changes(session, which, paging)


def list_alert_changes(session: Session, alert: Alert, paging: PageRequest) -> Page[ChangeView]:
    return _list_changes(session, Change.alert_id == alert.id, paging, Change.is_headline.desc())


def list_alert_failures(session: Session, alert: Alert, paging: PageRequest) -> Page[FailedSeries]:
    query = (
        select(Series, Commit.hash.label("commit"), Run.uuid.label("run_id"), Result.status)
        .add_columns(Result.details["message"].as_string().label("message"))
        .add_columns(Change.returned_commit_id.is_not(None).label("recovered"), Change.rate)
        .join_from(Change, Series)
        .join(Commit, Commit.id == Change.bad_commit_id)
        .join(Run, Run.commit_id == Commit.id)
        .join(Result, (Result.run_id == Run.id) & (Result.series_id == Series.id))
        .where(Change.alert_id == alert.id, Change.kind == "failure", HAS_FAILED)
        .ext(distinct_on(Change.id))
    )
    return paging.fetch(
        session,
        query,
        Change.id,
        lambda row: FailedSeries.model_validate(row._asdict() | {"series": row.Series}),
    )
