"""Changes the triage of alerts, and reads their journal."""

from collections.abc import Sequence

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.journal import set_field
from pgaswatch_server.alerts.triage.conflicts import require_unchanged
from pgaswatch_server.alerts.triage.schemas import AlertTriage, EventView, Triage
from pgaswatch_server.platform.access.roles import Caller
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.triage import AlertEvent
from pgaswatch_server.platform.queue import lock_analysis, request_analysis
from pgaswatch_server.platform.web.paging import Page, PageRequest

TRIAGE_FIELDS = ("state", "note", "ticket", "assignee")


def triage_one(session: Session, alert: Alert, actor: str, triage: Triage) -> None:
    session.refresh(alert, TRIAGE_FIELDS, with_for_update=True)
    _apply(session, alert, actor, triage)


def triage_many(
    session: Session, project: Project, caller: Caller, actor: str, triages: Sequence[AlertTriage]
) -> None:
    # An analysis locks many alerts too, in an order of its own.
    lock_analysis(session, project.id)
    wanted = select(Alert).filter_by(project_id=project.id).with_for_update(of=Alert)
    wanted = wanted.where(Alert.id == any_of(triage.id for triage in triages))
    alerts = {alert.id: alert for alert in session.scalars(wanted)}
    for triage in triages:
        if triage.id not in alerts:
            raise InvalidError("alerts", f"the project has no alert {triage.id}")
        caller.require("triage", project.id, alerts[triage.id].machine)
        _apply(session, alerts[triage.id], actor, triage)


def _apply(session: Session, alert: Alert, actor: str, triage: Triage) -> None:
    changes = triage.model_dump(include=set(TRIAGE_FIELDS), exclude_none=True)
    require_unchanged(alert, changes, triage, f"alert {alert.id}")
    is_drift = alert.shape == "drift" and alert.branch is None
    if is_drift and triage.state and (triage.state == "expected") != (alert.state == "expected"):
        (_accept_drift if triage.state == "expected" else _take_back_drift)(session, alert)
        request_analysis(session, alert.project_id, alert.machine)
    for field, value in changes.items():
        set_field(session, alert, actor, field, value)


def _accept_drift(session: Session, alert: Alert) -> None:
    drifted = select(Change.series_id).where(Change.alert_id == alert.id, Change.shape == "drift")
    own = func.array_remove(Series.inherited, "accepted_commit")
    accepted = update(Series).where(Series.id.in_(drifted))
    session.execute(accepted.values(accepted_commit=alert.bad.hash, inherited=own))


def _take_back_drift(session: Session, alert: Alert) -> None:
    """The baseline returns to where an earlier drift was accepted, if this one began there."""
    place = {"project_id": alert.project_id, "machine": alert.machine}
    earlier = select(Alert).filter_by(**place, shape="drift", state="expected")
    began_there = session.scalar(earlier.filter_by(bad_commit_id=alert.good_commit_id).limit(1))
    accepted = update(Series).filter_by(**place, accepted_commit=alert.bad.hash)
    session.execute(accepted.values(accepted_commit=alert.good.hash if began_there else None))


def list_events(session: Session, alert: Alert, paging: PageRequest) -> Page[EventView]:
    query = select(AlertEvent).where(AlertEvent.alert_id == alert.id)
    return paging.fetch(
        session, query, AlertEvent.id, lambda row: EventView.model_validate(row.AlertEvent)
    )
