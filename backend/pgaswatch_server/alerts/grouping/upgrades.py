"""An upgrade analyses the whole history again. What it finds there is old, and sends no message."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.schemas import Priority
from pgaswatch_server.platform import queue
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import BLAMES_THE_RUNTIME, Alert
from pgaswatch_server.platform.models.notifications import Delivery, Destination
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Run


@contextmanager
def without_messages_about_old_changes(session: Session, project: Project) -> Iterator[None]:
    """Wraps the rewriting of the alerts."""
    if project.last_run_before_upgrade is None:
        yield
        return
    # These keep their turn: a message may be waiting for a digest, a retry or more evidence.
    of_project = select(Alert.id, Alert.priority).filter_by(project_id=project.id)
    suspected = session.scalars(of_project.where(Alert.suspected, ~Alert.withdrawn)).all()
    waiting = session.execute(of_project.where(BLAMES_THE_RUNTIME, Alert.state == "open")).all()
    yield
    session.flush()
    keeps_its_turn: ColumnElement[bool] = Alert.id == any_of(suspected)
    priorities = get_args(Priority)
    for rank, priority in enumerate(priorities):
        own = any_of(alert.id for alert in waiting if alert.priority == priority)
        # A new ranking does not make an alert news to those who did not want it before.
        is_wanted = Destination.lowest_priority.in_(priorities[rank:])
        keeps_its_turn |= (Alert.id == own) & (is_wanted | Alert.priority.in_(priorities[rank:]))
    was_measured = exists().where(
        Run.commit_id == Alert.bad_commit_id,
        Run.machine == Alert.machine,
        Run.id <= project.last_run_before_upgrade,
    )
    old = (
        select(Destination.id, Alert.id)
        .join_from(Destination, Alert, Alert.project_id == Destination.project_id)
        .where(Alert.project_id == project.id, ~keeps_its_turn, BLAMES_THE_RUNTIME)
        .where(was_measured | (Alert.shape == "drift"))
    )
    deliveries = insert(Delivery).from_select(["destination_id", "alert_id"], old)
    session.execute(deliveries.on_conflict_do_nothing())
    if not queue.count_requests(session, project.id):
        project.last_run_before_upgrade = None
