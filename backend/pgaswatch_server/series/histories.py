"""Every result of one benchmark on the main branch, arranged for analysis."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.projects.models import Project
from pgaswatch_server.runs.models import Result, Run
from pgaswatch_server.series.models import Series


class Family(NamedTuple):
    machine: str
    config: str
    benchmark: str


class Launch(NamedTuple):
    run_id: int
    started_at: datetime
    status: str
    value: float
    estimate: float
    control: bool
    oversubscribed: bool


@dataclass(eq=False)
class History:
    series: Series
    launches_at: dict[int, list[Launch]] = field(default_factory=dict)
    """By the commit's position in the branch."""

    @cached_property
    def timed(self) -> dict[int, list[Launch]]:
        """The launches whose timing is evidence, oldest commit first."""
        usable = {
            position: [it for it in launches if it.status == "ok" and not it.oversubscribed]
            for position, launches in sorted(self.launches_at.items())
        }
        return {position: launches for position, launches in usable.items() if launches}


def load_histories(
    session: Session, project: Project, timeline: Timeline, family: Family
) -> list[History]:
    """Leaves out what lies before a series' baseline."""
    in_family = [Series.project_id == project.id]
    in_family += [getattr(Series, name) == value for name, value in family._asdict().items()]
    members = session.scalars(select(Series).where(*in_family).order_by(Series.digest)).all()
    rows = session.connection().execute(
        select(Result.series_id, Run.commit_id, Run.id, Run.started_at, Result.status)
        .add_columns(Result.value, Result.estimate, Result.control, Result.oversubscribed)
        .join_from(Result, Run)
        .join(Series, Series.id == Result.series_id)
        .where(*in_family)
        .order_by(Run.started_at, Run.uuid)
    )
    found: defaultdict[int, defaultdict[int, list[Launch]]] = defaultdict(lambda: defaultdict(list))
    for series_id, commit_id, *launch in rows:
        if (position := timeline.position_of.get(commit_id)) is not None:
            found[series_id][position].append(Launch._make(launch))

    histories = []
    for series in members:
        baseline = timeline.position_of_hash.get(series.baseline_commit, 0)
        since = {at: launches for at, launches in found[series.id].items() if at >= baseline}
        histories.append(History(series, since))
    return histories
