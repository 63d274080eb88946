from datetime import datetime, timedelta, timezone
from itertools import pairwise
from statistics import median_high

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch_server.history.queries import in_history
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.results.machines.agents import agents_of
from pgaswatch_server.results.machines.schemas import MachineView

_DAYS_CONSIDERED = 15
_MISSED_REPORTS = 3
_CLOCK_ERROR = timedelta(days=1)
_TIME_IN_THE_QUEUE = timedelta(hours=6)


def machines_of(session: Session, project: Project) -> list[MachineView]:
    last_of_each_day = (
        select(Run.machine, Run.config, func.max(Run.started_at))
        .where(Run.project_id == project.id, IS_NOT_RETRACTED)
        .group_by(Run.machine, Run.config, func.date(Run.started_at))
    )
    reports: dict[tuple[str, str], list[datetime]] = {}
    for machine, config, started_at in sorted(session.execute(last_of_each_day)):
        reports.setdefault((machine, config), []).append(started_at)
    behind = _commits_behind(session, project)
    # An agent that has measured everything has nothing to report but that it is there.
    idle_at = {
        place: agent.seen_at
        for agent in agents_of(session, project)
        if behind.get(place := (agent.machine, agent.config)) == 0
    }
    return [
        _view(place, times, idle_at.get(place), behind.get(place, 0))
        for place, times in reports.items()
    ]


def _commits_behind(session: Session, project: Project) -> dict[tuple[str, str], int]:
    history = select(func.max(BranchCommit.position)).join(Commit, in_history(session, project))
    head = session.scalar(history) or 0
    newest = history.add_columns(Run.machine, Run.config).join(Run, Run.commit_id == Commit.id)
    rows = session.execute(newest.where(IS_NOT_RETRACTED).group_by(Run.machine, Run.config))
    return {(machine, config): head - (position or 0) for position, machine, config in rows}


def _view(
    place: tuple[str, str], times: list[datetime], idle_at: datetime | None, behind: int
) -> MachineView:
    """A run that is dated in the future does not show when its machine last worked."""
    now = datetime.now(timezone.utc)
    past = [time for time in times if time <= now + _CLOCK_ERROR]
    gaps = [(new - old).total_seconds() for old, new in pairwise(past[-_DAYS_CONSIDERED:])]
    usual = max(timedelta(seconds=median_high(gaps or [0])), timedelta(days=1))
    quiet = min((now - sign for sign in [*past[-1:], idle_at] if sign), default=timedelta.max)
    return MachineView(
        machine=place[0],
        config=place[1],
        last_report=(past or times)[-1],
        silent=quiet > _MISSED_REPORTS * usual,
        late=quiet > usual + _TIME_IN_THE_QUEUE,
        commits_behind=behind,
    )
