"""Every change to an alert's triage goes through here, and so leaves an event."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.models.alerts import Alert
from pgaswatch_server.models.triage import AlertEvent


def record(
    session: Session, alert: Alert, actor: str | None, action: str, /, **details: Any
) -> None:
    session.add(AlertEvent(alert_id=alert.id, actor=actor, action=action, details=details))


def set_field(session: Session, alert: Alert, actor: str | None, field: str, value: str) -> None:
    if getattr(alert, field) != value:
        record(session, alert, actor, field, old=getattr(alert, field), new=value)
        setattr(alert, field, value)


def rearrangements(session: Session, project_id: int) -> Sequence[AlertEvent]:
    """The splits, and the merges that were not undone, oldest first."""
    query = select(AlertEvent).join(Alert).where(Alert.project_id == project_id)
    query = query.where(AlertEvent.action.in_(["merge", "split", "unmerge"]))
    in_force: dict[tuple[str, int], AlertEvent] = {}
    for event in session.scalars(query.order_by(AlertEvent.id)):
        other = event.details["alert"]
        if event.action == "unmerge":
            in_force.pop(("merge", other), None)
        else:
            in_force[event.action, other] = event
    return list(in_force.values())


def follow_fix(session: Session, alert: Alert, fixing_commit_id: int | None) -> None:
    """Acts only when a fix appears or disappears, so it never overrides later manual triage."""
    had_fix = alert.fixed_commit_id is not None
    alert.fixed_commit_id = fixing_commit_id
    if had_fix == (fixing_commit_id is not None):
        return
    # Someone may have triaged it since this analysis began.
    session.refresh(alert, ["state"], with_for_update=True)
    if not had_fix and alert.state in ("open", "acknowledged"):
        set_field(session, alert, None, "state", "fixed")
    elif had_fix:
        of_state = select(AlertEvent).filter_by(alert_id=alert.id, action="state")
        last = session.scalar(of_state.order_by(AlertEvent.id.desc()).limit(1))
        if last and last.actor is None and alert.state == "fixed":
            set_field(session, alert, None, "state", last.details["old"])
