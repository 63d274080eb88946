"""Works through the queue. Each step is one transaction, so a worker may die at any moment."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial

from sqlalchemy import Engine, func, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.analysis.backlog import is_backlog_growing
from pgaswatch_server.alerts.analysis.turns import ProjectTurns
from pgaswatch_server.alerts.grouping.new_runs import mark_runs
from pgaswatch_server.alerts.grouping.rebuilding import rebuild_alerts
from pgaswatch_server.detection.branches import groups_measured_on
from pgaswatch_server.detection.changes import rebuild_changes
from pgaswatch_server.detection.failures import Failures, failing_projects
from pgaswatch_server.detection.incremental import IncrementalAnalysis
from pgaswatch_server.history.service import regain_commits
from pgaswatch_server.history.timeline import Timeline, load_timeline, release_timelines
from pgaswatch_server.platform import queue
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import Result
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.series_groups import GROUP_COLUMNS, SeriesGroup
from pgaswatch_server.platform.stale_ranges import Stale, mark_stale, take_stale

logger = logging.getLogger(__name__)

# Series times commits. A full analysis of this size takes about a second, so it runs at once.
_ANALYSED_AT_ONCE = 50_000
_turns = ProjectTurns()


def analyse_pending(engine: Engine, wake_workers: Callable[[], None] = lambda: None) -> None:
    """Gives the waiting projects one step each, in turn. Several threads may call it at once."""
    left_alone: set[int] = set()
    while True:
        with Session(engine) as session:
            waiting = set(queue.waiting_projects(session)) - left_alone
        if not waiting:
            return
        for project_id in waiting:
            if not _turns.take(project_id, partial(_step, engine, project_id, wake_workers)):
                left_alone.add(project_id)


def _step(engine: Engine, project_id: int, wake_workers: Callable[[], None]) -> bool:
    """False if there was nothing that this worker could do."""
    try:
        return (
            is_backlog_growing(engine, project_id)
            or _take_requests(engine, project_id)
            or _run_full_analyses(engine, project_id, wake_workers)
        )
    except Exception:
        # The database failed. The requests stay queued for the next poll.
        logger.exception("the analysis of project %d failed", project_id)
        return False


def retry_failures(engine: Engine) -> None:
    with Session(engine) as session, session.begin():
        for project_id in failing_projects(session):
            queue.request_analysis(session, project_id)


@contextmanager
def regrouping(session: Session, alert: Alert) -> Iterator[list[Stale]]:
    """Blocks analysis while the caller edits an alert, and then rebuilds what that bears on.

    The caller adds any other range that it has made stale.
    """
    queue.lock_analysis(session, alert.project_id)
    session.expire_all()
    stale = [Stale.of(alert)]
    yield stale
    project = session.get_one(Project, alert.project_id)
    rebuild_alerts(session, project, load_timeline(session, project), stale)


def _take_requests(engine: Engine, project_id: int) -> bool:
    with Session(engine) as session, session.begin():
        if not queue.has_requests_to_take(session, project_id):
            return False
        # In a transaction of its own, since it may block uploads.
        regain_commits(session, session.get_one(Project, project_id))
    with Session(engine) as session, session.begin():
        queue.lock_analysis(session, project_id)
        if not queue.has_requests_to_take(session, project_id):
            return True
        # First, so that all that is read afterwards is at least as new as the requests.
        requested = queue.take_requests(session, project_id)
        failures = Failures(session, project_id, "project")
        if failures.clear_earlier():
            # The runs that the failed analysis was asked for are no longer known.
            requested.machines.add(None)
        with failures.rolling_back(None):
            project = session.get_one(Project, project_id)
            timeline = load_timeline(session, project)
            if any(requested):
                _analyse(session, project, timeline, requested)
            if not queue.has_urgent_full_analyses(session, project_id):
                rebuild_alerts(session, project, timeline, take_stale(session, project_id))
    return True


def _analyse(
    session: Session, project: Project, timeline: Timeline, requested: queue.Requested
) -> None:
    run_ids, machines = requested
    mark_stale(session, project.id, map(Stale, machines))
    counts = select(*GROUP_COLUMNS, func.count()).where(Series.project_id == project.id)
    counts = counts.group_by(*GROUP_COLUMNS)
    if None not in machines:
        mark_runs(session, project.id, run_ids, timeline)
        # Without DISTINCT a backlog of runs is too large to hash, and is scanned for each series.
        in_runs = select(Result.series_id).where(Result.run_id == any_of(run_ids)).distinct()
        counts = counts.having(func.bool_or(Series.id.in_(in_runs) | Series.machine.in_(machines)))
    sizes = {
        SeriesGroup(*row[:3]): row[3] * len(timeline.commit_ids) for row in session.execute(counts)
    }
    if sum(sizes.values()) <= _ANALYSED_AT_ONCE:
        _rebuild(session, project, timeline, sizes)
        return
    urgent = {group for group in sizes if machines & {None, group.machine}}
    if others := [group for group in sizes if group not in urgent]:
        urgent.update(_analyse_incrementally(session, project, timeline, run_ids, others))
        for branch in release_timelines(session, project, timeline):
            urgent.update(groups_measured_on(session, branch, others, run_ids))
    queue.queue_full_analyses(
        session, project.id, {group: sizes[group] for group in urgent}, urgent=True
    )
    queue.queue_full_analyses(session, project.id, sizes, urgent=False)


def _analyse_incrementally(
    session: Session,
    project: Project,
    timeline: Timeline,
    run_ids: Collection[int],
    groups: Collection[SeriesGroup],
) -> list[SeriesGroup]:
    """Returns the groups that need a full analysis. After an error that is all of them."""
    with _attempt(session):
        return list(IncrementalAnalysis(session, project, timeline).analyse(run_ids, groups))
    return list(groups)


def _rebuild(
    session: Session, project: Project, timeline: Timeline, groups: Collection[SeriesGroup]
) -> None:
    """Analyses all groups together, which is faster. After an error, repeats each one alone."""
    failures = Failures(session, project.id, "changes")
    failures.clear_earlier(groups)
    with _attempt(session):
        rebuild_changes(session, project, timeline, groups)
        return
    for group in groups:
        with failures.rolling_back(group):
            rebuild_changes(session, project, timeline, [group])


@contextmanager
def _attempt(session: Session) -> Iterator[None]:
    """An error rolls the block back and is logged, so that the caller can fall back."""
    try:
        with session.begin_nested():
            yield
    except OperationalError:
        raise
    except Exception:
        logger.exception("an analysis failed, and is repeated in parts")


def _run_full_analyses(engine: Engine, project_id: int, wake_workers: Callable[[], None]) -> bool:
    """False if other workers have all that is due. The last of them groups the changes."""
    with Session(engine) as session, session.begin():
        session.execute(select(func.pg_advisory_xact_lock_shared(project_id)))
        is_urgent = queue.has_urgent_full_analyses(session, project_id)
        if not (groups := queue.take_full_analyses(session, project_id, only_urgent=is_urgent)):
            return False
        wake_workers()
        with Failures(session, project_id, "project").rolling_back(None):
            project = session.get_one(Project, project_id)
            _rebuild(session, project, load_timeline(session, project), groups)
            # Follow-ups request grouping only after the last chunk, so new uploads are not delayed.
            if is_urgent or not queue.has_full_analyses_to_take(session, project_id):
                queue.request_grouping(session, project_id)
    return True
