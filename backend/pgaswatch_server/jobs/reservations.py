"""Keeps two agents of one machine and config from measuring the same commit."""

from datetime import timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from pgaswatch.job_documents import Coverage, Reservation
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.jobs import ReservedCommit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.projects.service import lock_project
from pgaswatch_server.results.series.joins import Joins

# A batch job may be queued for a weekend, with no agent running to renew the reservation.
_HELD_FOR = timedelta(hours=72)


def reserve(session: Session, project: Project, reservation: Reservation) -> Coverage:
    lock_project(session, project)
    machine, config = Joins(session, project.id).place(reservation.machine, reservation.config)
    place = {"project_id": project.id, "machine": machine, "config": config}
    ended = (ReservedCommit.agent == reservation.agent) | (ReservedCommit.until < func.now())
    session.execute(delete(ReservedCommit).filter_by(**place).where(ended))

    runs = select(Run.commit_id).filter_by(**place).where(IS_NOT_RETRACTED)
    measured = select(Commit.hash).where(Commit.id.in_(runs))
    taken = set(session.scalars(measured.union(select(ReservedCommit.hash).filter_by(**place))))
    granted = [commit for commit in dict.fromkeys(reservation.commits) if commit not in taken]
    session.add_all(
        ReservedCommit(**place, hash=commit, agent=reservation.agent, until=func.now() + _HELD_FOR)
        for commit in granted
    )
    return Coverage(granted=granted, taken=sorted(taken))
