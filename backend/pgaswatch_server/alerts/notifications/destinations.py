"""Adds, lists and removes the destinations of a project."""

from sqlalchemy import delete, literal, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.notifications.channels import CHANNELS
from pgaswatch_server.alerts.notifications.schemas import (
    AddedDestination,
    DestinationView,
    NewDestination,
)
from pgaswatch_server.alerts.notifications.service import (
    IS_NOTIFIABLE,
    held_messages,
    next_delivery_time,
)
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.notifications import Delivery, Destination
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.web.paging import Page, PageRequest


def add_destination(session: Session, project_id: int, new: NewDestination) -> AddedDestination:
    channel = CHANNELS[new.kind]
    if reason := channel.unavailable_reason():
        raise InvalidError("kind", reason)
    alike = select(Destination).filter_by(
        project_id=project_id, kind=new.kind, digest_hour=new.digest_hour
    )
    for destination in session.scalars(alike).all():
        if channel.is_same_target(destination.target, new.target):
            destination.lowest_priority = new.lowest_priority
            destination.name = new.name or destination.name
            return AddedDestination(**_view_of(session, destination).model_dump(), secret=None)
    created = _create(session, project_id, new)
    return AddedDestination(**_view_of(session, created).model_dump(), secret=created.secret)


def _create(session: Session, project_id: int, new: NewDestination) -> Destination:
    destination = Destination(
        project_id=project_id,
        secret=CHANNELS[new.kind].new_secret(),
        not_before=next_delivery_time(new.digest_hour),
        **new.model_dump(),
    )
    session.add(destination)
    session.flush()
    old = select(literal(destination.id), Alert.id).where(
        Alert.project_id == project_id, IS_NOTIFIABLE
    )
    session.execute(insert(Delivery).from_select(["destination_id", "alert_id"], old))
    return destination


def _view_of(session: Session, destination: Destination) -> DestinationView:
    view = DestinationView.model_validate(destination, from_attributes=True)
    view.target = CHANNELS[destination.kind].displayed_target(destination.target)
    view.held = held_messages(session, destination)
    return view


def list_destinations(
    session: Session, project: Project, paging: PageRequest
) -> Page[DestinationView]:
    query = select(Destination).where(Destination.project_id == project.id)
    return paging.fetch(
        session, query, Destination.id, lambda row: _view_of(session, row.Destination)
    )


def remove_destination(session: Session, destination_id: int) -> None:
    session.execute(delete(Destination).where(Destination.id == destination_id))
