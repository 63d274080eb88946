"""Which machines and configs have an agent, and what is left of its budget."""

from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch.job_documents import LeaseRequest
from pgaswatch_server.platform.models.agents import AgentContact
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.results.machines.schemas import AgentView


def note_contact(session: Session, project: Project, request: LeaseRequest) -> None:
    place = {"project_id": project.id, "machine": request.machine, "config": request.config}
    news = request.model_dump(include={"node_hours_left", "node_hours_per_day"})
    news["seen_at"] = func.now()
    contact = insert(AgentContact).values(**place, **news)
    session.execute(contact.on_conflict_do_update(index_elements=[*place], set_=news))


def agents_of(session: Session, project: Project) -> list[AgentView]:
    contacts = select(AgentContact).filter_by(project_id=project.id)
    ordered = contacts.order_by(AgentContact.machine, AgentContact.config)
    return [AgentView.model_validate(contact) for contact in session.scalars(ordered)]
