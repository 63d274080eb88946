"""Commits that were not launched, since a neighbour that was has the same code."""

from collections import defaultdict
from datetime import datetime

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.runs import HAS_CODE, IS_NOT_RETRACTED, Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.web.series_filter import SeriesFilter


def runs_at(commit: Commit, place: SeriesFilter | None) -> list[ColumnElement[bool]]:
    """For a `Run`: that it is of the commit, and of any machine and config that `place` names."""
    named = [(Run.machine, place.machine), (Run.config, place.config)] if place else []
    return [Run.commit_id == commit.id, *(column == name for column, name in named if name)]


def stand_ins(
    session: Session, commit: Commit, place: SeriesFilter | None = None
) -> dict[str, list[int]]:
    """For each benchmark that was not launched at the commit, the runs that stand for it."""
    own = select(Run.machine, Run.config, Run.started_at, Run.is_launched, Run.code)
    runs = session.execute(own.where(*runs_at(commit, place), IS_NOT_RETRACTED, HAS_CODE))
    wanted: defaultdict[tuple[str, str], dict[str, tuple[str, datetime]]] = defaultdict(dict)
    launched = set()
    for machine, config, at, is_launched, code in runs:
        if is_launched:
            launched |= {(machine, config, benchmark) for benchmark in code}
        else:
            wanted[machine, config] |= {name: (digest, at) for name, digest in code.items()}
    found: defaultdict[str, list[int]] = defaultdict(list)
    for (machine, config), digests in wanted.items():
        there = select(Run.id, Run.commit_id, Run.started_at, Run.code)
        there = there.filter_by(project_id=commit.project_id, machine=machine, config=config)
        alike = (Run.code.contains({name: digest}) for name, (digest, _) in digests.items())
        others = session.execute(there.where(Run.is_launched, IS_NOT_RETRACTED, or_(*alike))).all()
        for benchmark, (digest, at) in digests.items():
            same = [run for run in others if run.code.get(benchmark) == digest]
            if same and (machine, config, benchmark) not in launched:
                nearest = min(same, key=lambda run: (run.started_at > at, abs(run.started_at - at)))
                found[benchmark] += [run.id for run in same if run.commit_id == nearest.commit_id]
    return found


def results_at(
    session: Session, commit: Commit, place: SeriesFilter | None = None
) -> ColumnElement[bool]:
    """For a `Result` and its `Series`: that it is the commit's own, or stands for it."""
    own = session.scalars(select(Run.id).where(*runs_at(commit, place)))
    borrowed = (
        (Series.benchmark == benchmark) & (Result.run_id == any_of(runs))
        for benchmark, runs in stand_ins(session, commit, place).items()
    )
    return or_(Result.run_id == any_of(own), *borrowed)
