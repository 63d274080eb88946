"""Visits each connected forge. Sites accept no connection from outside, so this is enough."""

import logging
from datetime import UTC, datetime, timedelta

from sqlalchemy import Engine, func, select, update
from sqlalchemy.orm import Session

from pgaswatch.client.forges.api import ForgeError, ForgeUnavailableError
from pgaswatch_server.jobs.forges.answers import answer_requests
from pgaswatch_server.jobs.forges.connections import POLL_LOCKS, forge_of
from pgaswatch_server.jobs.forges.merged import report_regressions
from pgaswatch_server.jobs.forges.origins import link_alerts
from pgaswatch_server.jobs.forges.queueing import queue_waiting
from pgaswatch_server.jobs.forges.reading import read_pull_requests
from pgaswatch_server.jobs.forges.visit import Visit
from pgaswatch_server.jobs.leases import requeue_lost
from pgaswatch_server.platform.core.settings import Settings
from pgaswatch_server.platform.models.forges import Connection
from pgaswatch_server.platform.models.projects import Project

logger = logging.getLogger(__name__)

# A little less than two of the worker's own polls.
_BETWEEN_POLLS, _LONGEST_PAUSE = timedelta(seconds=25), timedelta(minutes=15)
_IS_DUE = (Connection.due_at <= func.now()) & (Connection.paused_until <= func.now())


def poll_due(engine: Engine, settings: Settings) -> None:
    with Session(engine) as session:
        due = session.scalars(select(Connection.project_id).where(_IS_DUE)).all()
    for project_id in due:
        # A poll commits after each step, so another transaction holds its lock.
        with engine.begin() as holder, Session(engine) as session:
            lock = func.pg_try_advisory_xact_lock(POLL_LOCKS, project_id)
            if holder.scalar(select(lock)) and _take_turn(session, project_id):
                _poll(session, project_id, settings)


def _take_turn(session: Session, project_id: int) -> bool:
    """At its start, so that a webhook during the poll brings the next one forward."""
    due = update(Connection).filter_by(project_id=project_id).where(_IS_DUE)
    taken = session.scalar(due.values(due_at=func.now() + _BETWEEN_POLLS).returning(Connection))
    session.commit()
    return taken is not None


def _poll(session: Session, project_id: int, settings: Settings) -> None:
    outcome: dict[str, object]
    try:
        refusal = _visit(session, project_id, settings)
        outcome = {"failures": 0, "last_error": refusal, "polled_at": func.now()}
    # One project's forge must not hold up another's.
    except Exception as error:
        session.rollback()
        is_known = isinstance(error, ForgeError)
        logger.warning("project %d's forge: %s", project_id, error, exc_info=not is_known)
        failures = session.scalar(select(Connection.failures).filter_by(project_id=project_id)) or 0
        pause = min(_BETWEEN_POLLS * 2 ** min(failures, 10), _LONGEST_PAUSE)
        if isinstance(error, ForgeUnavailableError):
            pause = max(pause, timedelta(seconds=error.seconds))
        outcome = {
            "failures": failures + 1,
            "last_error": str(error) if is_known else "the poll failed; the worker's log says why",
            "paused_until": datetime.now(UTC) + pause,
        }
    session.execute(update(Connection).filter_by(project_id=project_id).values(outcome))
    session.commit()


def _visit(session: Session, project_id: int, settings: Settings) -> str | None:
    """Returns the first thing that the forge refused."""
    connection = session.get_one(Connection, project_id)
    with forge_of(connection) as forge:
        visit = Visit(session, session.get_one(Project, project_id), connection, forge, settings)
        # Before anything is posted, since a repository can be made public.
        connection.is_public = forge.access().is_public
        session.commit()
        read_pull_requests(visit)
        with visit.step():
            requeue_lost(session, project_id)
        with visit.step():
            queue_waiting(session, visit.project)
        answer_requests(visit)
        link_alerts(visit)
        report_regressions(visit)
    return next(iter(visit.refusals), None)
