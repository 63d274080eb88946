"""Works through the queue. A project's changes, alerts and requests change in one transaction."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Engine, func, select
from sqlalchemy.orm import Session

from pgaswatch_server.analysis.alerts import rebuild_alerts
from pgaswatch_server.analysis.changes import rebuild_changes
from pgaswatch_server.analysis.queue import take_requests, waiting_projects
from pgaswatch_server.commits.timeline import load_timeline
from pgaswatch_server.projects.models import Project
from pgaswatch_server.runs.models import Result
from pgaswatch_server.series.histories import Family
from pgaswatch_server.series.models import Series

logger = logging.getLogger(__name__)


def analyse_pending(engine: Engine) -> None:
    left_alone: set[int] = set()
    while True:
        with Session(engine) as session:
            waiting = set(waiting_projects(session)) - left_alone
        if not waiting:
            return
        for project_id in waiting:
            try:
                done = _analyse_project(engine, project_id)
            except Exception:
                # Its requests stay for the next sweep, and other projects must not wait for it.
                logger.exception("the analysis of project %d failed", project_id)
                done = False
            if not done:
                left_alone.add(project_id)


@contextmanager
def regrouping(session: Session, project_id: int) -> Iterator[None]:
    """Keeps workers off the project while a person rearranges its alerts, then applies that."""
    session.execute(select(func.pg_advisory_xact_lock(project_id)))
    session.expire_all()
    yield
    project = session.get_one(Project, project_id)
    rebuild_alerts(session, project, load_timeline(session, project))


def _analyse_project(engine: Engine, project_id: int) -> bool:
    """False if another worker has the project. That one looks at the queue again when done."""
    with Session(engine) as session, session.begin():
        if not session.scalar(select(func.pg_try_advisory_xact_lock(project_id))):
            return False
        project = session.get_one(Project, project_id)
        run_ids = take_requests(session, project_id)
        # Series of one benchmark are pooled and compared, so they are analysed together.
        families = select(Series.machine, Series.config, Series.benchmark).distinct()
        families = families.where(Series.project_id == project_id)
        if None not in run_ids:
            in_runs = select(Result.series_id).where(Result.run_id.in_(run_ids))
            families = families.where(Series.id.in_(in_runs))

        timeline = load_timeline(session, project)
        for family in session.execute(families).all():
            rebuild_changes(session, project, timeline, Family(*family))
        rebuild_alerts(session, project, timeline)
    return True
