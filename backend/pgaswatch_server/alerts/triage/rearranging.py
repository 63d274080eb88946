"""Merges and splits alerts. The journal records each, and every analysis replays them."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.analysis.service import regrouping
from pgaswatch_server.alerts.journal import rearrangements, record, set_field, state_by_hand
from pgaswatch_server.alerts.triage.service import TRIAGE_FIELDS
from pgaswatch_server.platform.core.errors import ConflictError, InvalidError
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.triage import AlertEvent
from pgaswatch_server.platform.stale_ranges import Stale

_NOT_INHERITED = {"id", "created_at", "is_split_off", "origin", "fixed_commit_id"}


def merge(session: Session, alert: Alert, actor: str, other_id: int) -> None:
    with regrouping(session, alert):
        other = session.get(Alert, other_id)
        place = (alert.project_id, alert.machine)
        if other is None or other is alert or (other.project_id, other.machine) != place:
            raise InvalidError("alert", "must be another alert of the same project and machine")
        if other.branch != alert.branch:
            raise InvalidError("alert", "must be an alert of the same branch")
        for each in (alert, other):
            if each.merged_into:
                raise ConflictError("alert", f"{each.id} is merged into {each.merged_into} already")
        other.merged_into = alert.id
        series = sorted(_series_of(session, other))
        record(session, alert, actor, "merge", alert=other.id, series=series)
        record(session, other, actor, "merged_into", alert=alert.id)


def unmerge(session: Session, absorbed: Alert, actor: str) -> None:
    with regrouping(session, absorbed) as stale:
        if absorbed.merged_into is None:
            raise ConflictError("id", f"the alert {absorbed.id} is not merged into another")
        host = session.get_one(Alert, absorbed.merged_into)
        absorbed.merged_into = None
        stale.append(Stale.of(host))
        record(session, host, actor, "unmerge", alert=absorbed.id)
        record(session, absorbed, actor, "unmerged_from", alert=host.id)
        split_off = select(Alert).filter_by(
            project_id=absorbed.project_id, is_split_off=True, withdrawn=False
        )
        shown = session.scalars(split_off.order_by(Alert.id)).all()
    for alert in shown:
        if alert.withdrawn:
            _hand_back(session, alert, absorbed, actor)


def _hand_back(session: Session, emptied: Alert, owner: Alert, actor: str) -> None:
    """Without the merge there would be no such alert, so what people wrote on it moves too."""
    edits = select(AlertEvent.action).filter_by(alert_id=emptied.id)
    edited = set(session.scalars(edits.where(AlertEvent.actor.is_not(None))))
    for field in TRIAGE_FIELDS:
        if field in edited:
            set_field(session, owner, actor, field, getattr(emptied, field))
        set_field(session, emptied, actor, field, "open" if field == "state" else "")


def split(session: Session, alert: Alert, actor: str, series_ids: list[int]) -> Alert:
    with regrouping(session, alert):
        if not set(series_ids) < _series_of(session, alert):
            raise InvalidError("series", "must be some of the alert's series, but not all")
        inherited = {column.name for column in Alert.__table__.columns} - _NOT_INHERITED
        fields = {name: getattr(alert, name) for name in inherited}
        origin = _origin(session, alert, set(series_ids))
        fields |= {name: getattr(origin, name) for name in TRIAGE_FIELDS}
        new = Alert(is_split_off=True, **fields | {"state": state_by_hand(session, origin)})
        session.add(new)
        session.flush()
        # With their earlier names, which stay split off if their join is undone.
        earlier = session.scalars(select(Series.id).where(Series.joined_to.in_(series_ids)))
        record(session, alert, actor, "split", alert=new.id, series=[*series_ids, *earlier])
        record(session, new, actor, "split_from", alert=alert.id)
    return new


def _origin(session: Session, alert: Alert, series_ids: set[int]) -> Alert:
    """The absorbed alert that brought all of these series, or else the alert itself."""
    for event in reversed(rearrangements(session, alert.project_id)):
        is_own_merge = (event.action, event.alert_id) == ("merge", alert.id)
        if is_own_merge and series_ids <= set(event.details.get("series", [])):
            return session.get_one(Alert, event.details["alert"])
    return alert


def _series_of(session: Session, alert: Alert) -> set[int]:
    return set(session.scalars(select(Change.series_id).where(Change.alert_id == alert.id)))
