"""Decides who has yet to hear of which alert. An alert is news once to each destination."""

import base64
import logging
import secrets
from datetime import UTC, datetime, timedelta

from sqlalchemy import Engine, Select, exists, func, literal, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.models import BLAMES_THE_RUNTIME, Alert
from pgaswatch_server.alerts.service import view_of
from pgaswatch_server.jobs.models import Job
from pgaswatch_server.notifications.models import Delivery, Destination
from pgaswatch_server.notifications.notices import Notice, UndeliveredError
from pgaswatch_server.notifications.schemas import NewDestination
from pgaswatch_server.notifications.senders import send
from pgaswatch_server.settings import Settings

logger = logging.getLogger(__name__)

_LONGEST_WAIT_FOR_A_RERUN = timedelta(hours=6)
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=2), timedelta(hours=1)

IS_NEWS = BLAMES_THE_RUNTIME & ~Alert.is_split_off


def add_destination(session: Session, project_id: int, new: NewDestination) -> Destination:
    secret = f"whsec_{base64.b64encode(secrets.token_bytes(24)).decode()}"
    destination = Destination(
        project_id=project_id,
        secret=secret if new.kind == "webhook" else None,
        not_before=_next_turn(new.digest_hour),
        **new.model_dump(),
    )
    session.add(destination)
    session.flush()
    old = select(literal(destination.id), Alert.id).where(Alert.project_id == project_id, IS_NEWS)
    session.execute(insert(Delivery).from_select(["destination_id", "alert_id"], old))
    return destination


def deliver_due(engine: Engine, settings: Settings) -> None:
    due = select(Destination).where(Destination.not_before <= func.now())
    with Session(engine) as session:
        ids = session.scalars(due.with_only_columns(Destination.id)).all()
    for destination_id in ids:
        has_more = True
        # A transaction for each message, so that a crash repeats at most one.
        while has_more:
            with Session(engine) as session, session.begin():
                own = due.where(Destination.id == destination_id).with_for_update(skip_locked=True)
                destination = session.scalar(own)
                has_more = destination is not None and _deliver_next(session, destination, settings)


def _deliver_next(session: Session, destination: Destination, settings: Settings) -> bool:
    is_digest = destination.digest_hour is not None
    alerts = session.scalars(_unheard(destination).limit(None if is_digest else 1)).all()
    if alerts:
        try:
            send(Notice(destination, [view_of(session, alert) for alert in alerts], settings))
        except UndeliveredError as error:
            logger.warning("destination %d was not reached: %s", destination.id, error)
            pause = min(_FIRST_RETRY * 2 ** min(destination.failures, 20), _LONGEST_RETRY)
            destination.not_before = datetime.now(UTC) + pause
            destination.failures, destination.last_error = destination.failures + 1, str(error)
            return False
        session.add_all(Delivery(destination_id=destination.id, alert_id=it.id) for it in alerts)
        destination.failures, destination.last_error = 0, None
        destination.last_sent_at = datetime.now(UTC)
    if is_digest:
        destination.not_before = _next_turn(destination.digest_hour)
    return bool(alerts)


def _unheard(destination: Destination) -> Select[Alert]:
    """Where an agent re-runs alerts, the message waits to say what came of that."""
    has_agent = exists().where(Job.project_id == Alert.project_id, Job.machine == Alert.machine)
    confirmation, bisection = (
        it["verdict"].as_string() for it in (Alert.confirmation, Alert.bisection)
    )
    awaits_a_rerun = (
        (Alert.kind == "regression")
        & (Alert.shape == "step")
        & has_agent
        & (Alert.created_at > func.now() - _LONGEST_WAIT_FOR_A_RERUN)
        & (
            (func.coalesce(confirmation, "pending") == "pending")
            | bisection.is_not_distinct_from("pending")
        )
    )
    heard = exists().where(Delivery.destination_id == destination.id, Delivery.alert_id == Alert.id)
    query = select(Alert).where(Alert.project_id == destination.project_id, Alert.state == "open")
    query = query.where(IS_NEWS, confirmation.is_distinct_from("not_reproduced"))
    return query.where(~heard, ~awaits_a_rerun).order_by(Alert.id)


def _next_turn(digest_hour: int | None) -> datetime:
    now = datetime.now(UTC)
    if digest_hour is None:
        return now
    today = now.replace(hour=digest_hour, minute=0, second=0, microsecond=0)
    return today if today > now else today + timedelta(days=1)
