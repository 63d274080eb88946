"""Runs the detector on stored series, and records each step with what explains it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.models import Change
from pgaswatch_server.alerts.schemas import kind_of
from pgaswatch_server.analysis.timeline import Timeline
from pgaswatch_server.runs.models import Result, Run
from pgaswatch_server.series.models import Series
from pgaswatch_server.statistics.attribution import changed_facts, dominant_phase
from pgaswatch_server.statistics.steps import SHORTEST_STRETCH, Step, find_steps

IS_EVIDENCE = (Result.status == "ok") & ~Result.oversubscribed
_SERIES_AT_ONCE = 200


@dataclass
class _MeasuredCommit:
    commit_id: int
    values: list[float] = field(default_factory=list)
    run_ids: list[int] = field(default_factory=list)
    control: bool = False


def rebuild_changes(session: Session, timeline: Timeline, series_ids: Sequence[int]) -> None:
    environment_of = cache(partial(_environment, session))
    for first in range(0, len(series_ids), _SERIES_AT_ONCE):
        batch = series_ids[first : first + _SERIES_AT_ONCE]
        session.execute(delete(Change).where(Change.series_id.in_(batch)))
        for series_id, history in _histories(session, timeline, batch):
            for step in find_steps([commit.values for commit in history]):
                change = _change(series_id, history, step)
                runs_before, runs_after = _runs_around(history, step)
                change.environment_changes = changed_facts(
                    [environment_of(run_id) for run_id in runs_before],
                    [environment_of(run_id) for run_id in runs_after],
                )
                better = session.get_one(Series, series_id).better
                change.phase = dominant_phase(
                    _phases(session, series_id, runs_before),
                    _phases(session, series_id, runs_after),
                    slower=kind_of(step.before, step.after, better) == "regression",
                )
                session.add(change)


def _histories(
    session: Session, timeline: Timeline, series_ids: Sequence[int]
) -> Iterator[tuple[int, list[_MeasuredCommit]]]:
    rows = session.execute(
        select(Result.series_id, Run.commit_id, Result.run_id, Result.value, Result.control)
        .join_from(Result, Run)
        .where(Result.series_id.in_(series_ids), IS_EVIDENCE)
    )
    by_series: defaultdict[int, dict[int, _MeasuredCommit]] = defaultdict(dict)
    for series_id, commit_id, run_id, value, control in rows:
        position = timeline.position_of.get(commit_id)
        if position is not None and value is not None:
            commit = by_series[series_id].setdefault(position, _MeasuredCommit(commit_id))
            commit.values.append(value)
            commit.run_ids.append(run_id)
            commit.control |= control
    for series_id, commits in by_series.items():
        yield series_id, [commits[position] for position in sorted(commits)]


def _change(series_id: int, history: list[_MeasuredCommit], step: Step) -> Change:
    return Change(
        series_id=series_id,
        good_commit_id=history[step.index - 1].commit_id,
        bad_commit_id=history[step.index].commit_id,
        surely_good_commit_id=history[step.earliest - 1].commit_id,
        surely_bad_commit_id=history[step.latest].commit_id,
        before=step.before,
        after=step.after,
        p_value=step.p_value,
        control=history[step.index].control,
    )


def _runs_around(history: list[_MeasuredCommit], step: Step) -> tuple[list[int], list[int]]:
    """The runs of the commits nearest to the step that are surely before, and surely after it."""
    before = history[max(step.start, step.earliest - SHORTEST_STRETCH) : step.earliest]
    after = history[step.latest : min(step.end, step.latest + SHORTEST_STRETCH)]
    return (
        [run_id for commit in before for run_id in commit.run_ids],
        [run_id for commit in after for run_id in commit.run_ids],
    )


def _environment(session: Session, run_id: int) -> dict[str, Any]:
    environment: dict[str, Any] = session.get_one(Run, run_id).header["environment"]
    return environment


def _phases(session: Session, series_id: int, run_ids: list[int]) -> list[dict[str, list[float]]]:
    details = session.scalars(
        select(Result.details).where(Result.series_id == series_id, Result.run_id.in_(run_ids))
    )
    return [each["phases"] for each in details if each and "phases" in each]
