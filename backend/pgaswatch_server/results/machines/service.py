from datetime import datetime, timedelta, timezone
from itertools import pairwise
from statistics import median_high

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run
from pgaswatch_server.results.machines.schemas import MachineView

_DAYS_CONSIDERED = 15
_MISSED_REPORTS = 3
_CLOCK_ERROR = timedelta(days=1)


def machines_of(session: Session, project: Project) -> list[MachineView]:
    last_of_each_day = (
        select(Run.machine, Run.config, func.max(Run.started_at))
        .where(Run.project_id == project.id, IS_NOT_RETRACTED)
        .group_by(Run.machine, Run.config, func.date(Run.started_at))
    )
    reports: dict[tuple[str, str], list[datetime]] = {}
    for machine, config, started_at in sorted(session.execute(last_of_each_day)):
        reports.setdefault((machine, config), []).append(started_at)
    return [_view(machine, config, times) for (machine, config), times in reports.items()]


def _view(machine: str, config: str, times: list[datetime]) -> MachineView:
    """A run that is dated in the future does not show when its machine last worked."""
    latest = datetime.now(timezone.utc) + _CLOCK_ERROR
    past = [time for time in times if time <= latest]
    silent = not past or _is_silent(past)
    return MachineView(
        machine=machine, config=config, last_report=(past or times)[-1], silent=silent
    )


def _is_silent(times: list[datetime]) -> bool:
    gaps = [(new - old).total_seconds() for old, new in pairwise(times[-_DAYS_CONSIDERED:])]
    usual = max(timedelta(seconds=median_high(gaps or [0])), timedelta(days=1))
    return datetime.now(timezone.utc) - times[-1] > _MISSED_REPORTS * usual
