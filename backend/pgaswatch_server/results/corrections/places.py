"""Files runs and alerts under the present names of their machine and config."""

from collections import defaultdict

from sqlalchemy import exists, func, select, update
from sqlalchemy.orm import Session

from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Run
from pgaswatch_server.results.series.joins import PLACE_FIELDS, Joins


def update_places(session: Session, project: Project) -> None:
    joins = Joins(session, project.id)
    as_sent = (Run.header[field].as_string() for field in PLACE_FIELDS)
    places = select(Run.id, Run.machine, Run.config, *as_sent).filter_by(project_id=project.id)
    run, *names = places.subquery().c
    moves: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    query = select(func.array_agg(run), *names).group_by(*names)
    for run_ids, machine, config, *sent in session.execute(query):
        if (place := joins.place(*sent)) != (machine, config):
            moves[(machine, *place)] += run_ids
    for (_, machine, config), run_ids in moves.items():
        moved = update(Run).where(Run.id == any_of(run_ids))
        session.execute(moved.values(machine=machine, config=config))
    # An alert goes with the runs of its bad commit, and so keeps its id and triage.
    of_bad_commit = exists().where(Run.commit_id == Alert.bad_commit_id)
    for (former, machine, _), run_ids in moves.items():
        alerts = update(Alert).filter_by(project_id=project.id, machine=former)
        alerts = alerts.where(of_bad_commit.where(Run.id == any_of(run_ids)))
        alerts = alerts.where(~of_bad_commit.where(Run.machine == former))
        session.execute(alerts.values(machine=machine))
