"""Sends each new alert once to each destination, and retries failed deliveries."""

import logging
import re
from datetime import UTC, datetime, timedelta
from typing import get_args

from sqlalchemy import Engine, Select, exists, func, select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.notifications.channels import CHANNELS
from pgaswatch_server.alerts.notifications.notices import Notice, UndeliveredError
from pgaswatch_server.alerts.notifications.schemas import HeldMessage
from pgaswatch_server.alerts.schemas import Priority
from pgaswatch_server.alerts.service import view_of
from pgaswatch_server.platform.core.settings import Settings
from pgaswatch_server.platform.models.alerts import BLAMES_THE_RUNTIME, Alert
from pgaswatch_server.platform.models.jobs import Job
from pgaswatch_server.platform.models.notifications import Delivery, Destination

logger = logging.getLogger(__name__)

_LONGEST_WAIT_FOR_A_RERUN = timedelta(hours=6)
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=2), timedelta(hours=1)
_ERROR_NUMBER = re.compile(r"^\[Errno -?\d+\] ")

IS_NOTIFIABLE = BLAMES_THE_RUNTIME & ~Alert.is_split_off
_CONFIRMATION, _BISECTION = (
    rerun["verdict"].as_string() for rerun in (Alert.confirmation, Alert.bisection)
)
# Anyone can queue a job for a machine, so only one that was taken shows that it has an agent.
_HAS_AGENT = exists().where(
    Job.project_id == Alert.project_id, Job.machine == Alert.machine, Job.agent.is_not(None)
)
_AWAITS_A_RERUN = (
    (Alert.kind == "regression")
    & Alert.shape.in_(["step", "stall"])
    & _HAS_AGENT
    & (Alert.created_at > func.now() - _LONGEST_WAIT_FOR_A_RERUN)
    & (
        (func.coalesce(_CONFIRMATION, "pending") == "pending")
        | _BISECTION.is_not_distinct_from("pending")
    )
)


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
    alerts = session.scalars(_undelivered(destination).limit(None if is_digest else 1)).all()
    if alerts:
        views = [view_of(session, alert) for alert in alerts]
        try:
            CHANNELS[destination.kind].send(Notice(destination, views, settings))
        except (UndeliveredError, OSError, UnicodeError) as error:
            logger.warning("destination %d was not reached: %s", destination.id, error)
            pause = min(_FIRST_RETRY * 2 ** min(destination.failures, 20), _LONGEST_RETRY)
            destination.not_before = datetime.now(UTC) + pause
            destination.failures += 1
            destination.last_error = _ERROR_NUMBER.sub("", str(error)) or "it did not answer"
            return False
        session.add_all(
            Delivery(destination_id=destination.id, alert_id=alert.id) for alert in alerts
        )
        destination.failures, destination.last_error = 0, None
        destination.last_sent_at = datetime.now(UTC)
    if is_digest:
        destination.not_before = next_delivery_time(destination.digest_hour)
    return bool(alerts)


def held_messages(session: Session, destination: Destination) -> list[HeldMessage]:
    held = session.scalars(_wanted(destination).where(_AWAITS_A_RERUN))
    return [
        HeldMessage(
            alert_id=alert.id,
            reason=f"waits for a {'bisection' if alert.bisection else 're-run'} on {alert.machine}",
            until=alert.created_at + _LONGEST_WAIT_FOR_A_RERUN,
        )
        for alert in held
    ]


def _undelivered(destination: Destination) -> Select[Alert]:
    return _wanted(destination).where(~_AWAITS_A_RERUN)


def _wanted(destination: Destination) -> Select[Alert]:
    delivered = exists().where(
        Delivery.destination_id == destination.id, Delivery.alert_id == Alert.id
    )
    query = select(Alert).where(Alert.project_id == destination.project_id, Alert.state == "open")
    query = query.where(IS_NOTIFIABLE, _CONFIRMATION.is_distinct_from("not_reproduced"))
    priorities = get_args(Priority)
    wanted = Alert.priority.in_(priorities[: priorities.index(destination.lowest_priority) + 1])
    return query.where(wanted, ~delivered).order_by(Alert.id)


def next_delivery_time(digest_hour: int | None) -> datetime:
    now = datetime.now(UTC)
    if digest_hour is None:
        return now
    today = now.replace(hour=digest_hour, minute=0, second=0, microsecond=0)
    return today if today > now else today + timedelta(days=1)
