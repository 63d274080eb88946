"""Node-hours by day, as the runners reported them."""

from collections import defaultdict
from datetime import date, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch_server.jobs.schemas import Usage
from pgaswatch_server.platform.models.jobs import Job
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Run


def usage_of(session: Session, project: Project, days: int) -> list[Usage]:
    since = func.current_date() - timedelta(days=days - 1)
    runs = select(func.date(Run.started_at), Run.machine, Run.header["context"]["node_hours"])
    runs = runs.where(Run.project_id == project.id, Run.started_at >= since)
    jobs = select(func.date(Job.started_at), Job.machine, Job.node_hours)
    # A run job's node-hours are already counted in its runs.
    jobs = jobs.where(Job.project_id == project.id, Job.request["kind"].as_string() != "run")

    totals: defaultdict[tuple[date, str], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for column, query in enumerate((runs, jobs.where(Job.started_at >= since))):
        for day, machine, hours in session.execute(query):
            # A run's context is free-form.
            if isinstance(hours, int | float) and 0 < hours < 1e9:
                totals[day, machine][column] += hours
    return [
        Usage(day=day, machine=machine, measuring=measuring, rerunning=rerunning)
        for (day, machine), (measuring, rerunning) in sorted(totals.items())
    ]
