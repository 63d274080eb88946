"""Marks the alerts that new runs can alter, even if no change does."""

from collections.abc import Collection

from sqlalchemy import exists, func, null, select, true, tuple_
from sqlalchemy.orm import Session, aliased

from pgaswatch_server.alerts.grouping.active_series import IS_TIMING
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.runs import Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.stale_ranges import mark_selected
from pgaswatch_server.results.series.joins import Joins


def mark_runs(session: Session, project_id: int, run_ids: Collection[int], main: Timeline) -> None:
    is_new = Run.id == any_of(run_ids)
    commit = Run.commit_id, Run.commit_id
    machine = Run.machine if Joins(session, project_id).keep_places else null()
    mark_selected(session, project_id, select(machine, *commit).where(is_new))

    # They stand in for the commits that have their code.
    code = func.jsonb_each_text(Run.code).table_valued("key", "value")
    digests = select(Run.machine, *code.c).join(code, true()).where(is_new).correlate(None)
    skipped = select(machine, *commit).join(code, true())
    skipped = skipped.where(Run.project_id == project_id, ~Run.is_launched)
    mark_selected(session, project_id, skipped.where(tuple_(Run.machine, *code.c).in_(digests)))

    # A commit's first run may have put it between two others, for every machine.
    other = aliased(Run)
    is_first = ~exists().where(other.commit_id == Run.commit_id, other.id < Run.id)
    is_inside = Run.commit_id.not_in(main.commit_ids[-1:])
    mark_selected(session, project_id, select(null(), *commit).where(is_new, is_first, is_inside))

    # Each alert counts its machine's active series.
    timings = select(Result.run_id).where(Result.series_id == Series.id, IS_TIMING)
    first = timings.order_by(Result.run_id).limit(1).scalar_subquery()
    measured = Series.id.in_(select(Result.series_id).where(Result.run_id == any_of(run_ids)))
    activated = select(Series.machine, first.label("run_id")).where(measured).offset(0).subquery()
    machines = select(activated.c.machine).where(activated.c.run_id == any_of(run_ids))
    mark_selected(session, project_id, machines)
