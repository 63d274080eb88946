"""Works through the queue. A project's changes, alerts and requests change in one transaction."""

import logging

from sqlalchemy import Engine, func, select
from sqlalchemy.orm import Session

from pgaswatch_server.analysis.alerts import rebuild_alerts
from pgaswatch_server.analysis.changes import rebuild_changes
from pgaswatch_server.analysis.queue import take_requests, waiting_projects
from pgaswatch_server.analysis.timeline import load_timeline
from pgaswatch_server.projects.models import Project
from pgaswatch_server.runs.models import Result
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


def _analyse_project(engine: Engine, project_id: int) -> bool:
    """False if another worker has the project. That one looks at the queue again when done."""
    with Session(engine) as session, session.begin():
        if not session.scalar(select(func.pg_try_advisory_xact_lock(project_id))):
            return False
        run_ids = take_requests(session, project_id)
        asked_for = select(Series.id).where(Series.project_id == project_id)
        if None not in run_ids:
            in_runs = select(Result.series_id).where(Result.run_id.in_(run_ids))
            asked_for = asked_for.where(Series.id.in_(in_runs))

        project = session.get_one(Project, project_id)
        timeline = load_timeline(session, project)
        rebuild_changes(session, timeline, session.scalars(asked_for).all())
        rebuild_alerts(session, project, timeline)
    return True
