"""Every change to an alert's triage goes through here, and so leaves an event."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.triage import AlertEvent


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


def follow_fix(session: Session, alert: Alert, fixing_commit: Commit | None) -> None:
    """Acts only when a fix appears or disappears, so it never overrides later manual triage."""
    had_fix = alert.fixed_commit_id is not None
    alert.fixed_commit_id = fixing_commit.id if fixing_commit else None
    if had_fix == (fixing_commit is not None):
        return
    # Someone may have triaged it since this analysis began.
    session.refresh(alert, ["state"], with_for_update=True)
    if fixing_commit is None:
        set_field(session, alert, None, "state", state_by_hand(session, alert))
    elif alert.state in ("open", "acknowledged") and not _overruled(session, alert, fixing_commit):
        record(
            session, alert, None, "state", old=alert.state, new="fixed", commit=fixing_commit.hash
        )
        alert.state = "fixed"


def state_by_hand(session: Session, alert: Alert) -> str:
    """Its state, or the one that it had before the analysis found it fixed."""
    events = _state_events(session, alert) if alert.state == "fixed" else []
    return str(events[-1].details["old"]) if events and events[-1].actor is None else alert.state


def _overruled(session: Session, alert: Alert, fixing_commit: Commit) -> bool:
    """Whether a person has reopened it after this same fix."""
    return any(
        closing.details.get("commit") == fixing_commit.hash and following.actor is not None
        for closing, following in pairwise(_state_events(session, alert))
    )


def _state_events(session: Session, alert: Alert) -> Sequence[AlertEvent]:
    of_state = select(AlertEvent).filter_by(alert_id=alert.id, action="state")
    return session.scalars(of_state.order_by(AlertEvent.id)).all()
