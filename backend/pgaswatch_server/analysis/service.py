"""Works through the queue. Each step is one transaction, so a worker may die at any moment."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from sqlalchemy import Engine, func, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from pgaswatch_server.analysis import queue
from pgaswatch_server.analysis.alerts import rebuild_alerts
from pgaswatch_server.analysis.changes import rebuild_changes
from pgaswatch_server.analysis.failures import Failures, failing_projects
from pgaswatch_server.analysis.quick_look import QuickLook
from pgaswatch_server.commits.timeline import Timeline, load_timeline
from pgaswatch_server.projects.models import Project
from pgaswatch_server.runs.models import Result
from pgaswatch_server.series.families import FAMILY_COLUMNS, Family
from pgaswatch_server.series.models import Series

logger = logging.getLogger(__name__)

# Series times commits. So few take about a second, and are not worth a shortcut.
_ANALYSED_AT_ONCE = 50_000


def analyse_pending(engine: Engine, call_for_help: Callable[[], None] = lambda: None) -> None:
    left_alone: set[int] = set()
    while True:
        with Session(engine) as session:
            waiting = set(queue.waiting_projects(session)) - left_alone
        if not waiting:
            return
        for project_id in waiting:
            try:
                done = _take_requests(engine, project_id) or _review(
                    engine, project_id, call_for_help
                )
            except Exception:
                # The database failed. The requests stay for the next sweep.
                logger.exception("the analysis of project %d failed", project_id)
                done = False
            if not done:
                left_alone.add(project_id)


def retry_failures(engine: Engine) -> None:
    with Session(engine) as session, session.begin():
        for project_id in failing_projects(session):
            queue.request_analysis(session, project_id)


def keep_workers_off(session: Session, project_id: int) -> None:
    """Until the transaction ends."""
    session.execute(select(func.pg_advisory_xact_lock(project_id)))


@contextmanager
def regrouping(session: Session, project_id: int) -> Iterator[None]:
    """Keeps workers off the project while a person rearranges its alerts, then applies that."""
    keep_workers_off(session, project_id)
    session.expire_all()
    yield
    project = session.get_one(Project, project_id)
    rebuild_alerts(session, project, load_timeline(session, project))


def _take_requests(engine: Engine, project_id: int) -> bool:
    with Session(engine) as session, session.begin():
        if not queue.has_requests_to_take(session, project_id):
            return False
        keep_workers_off(session, project_id)
        if not queue.has_requests_to_take(session, project_id):
            return True
        # First, so that all that is read afterwards is at least as new as the requests.
        run_ids = queue.take_requests(session, project_id)
        failures = Failures(session, project_id, "project")
        if failures.clear_earlier():
            # The runs that the failed analysis was asked for are no longer known.
            run_ids.add(None)
        with failures.rolling_back(None):
            project = session.get_one(Project, project_id)
            timeline = load_timeline(session, project)
            if run_ids:
                _analyse(session, project, timeline, run_ids)
            if not queue.has_urgent_reviews(session, project_id):
                rebuild_alerts(session, project, timeline)
    return True


def _analyse(
    session: Session, project: Project, timeline: Timeline, run_ids: set[int | None]
) -> None:
    counts = select(*FAMILY_COLUMNS, func.count()).where(Series.project_id == project.id)
    counts = counts.group_by(*FAMILY_COLUMNS)
    if None not in run_ids:
        # Without DISTINCT a backlog of runs is too large to hash, and is scanned for each series.
        in_runs = select(Result.series_id).where(Result.run_id.in_(run_ids)).distinct()
        counts = counts.having(func.bool_or(Series.id.in_(in_runs)))
    sizes = {Family(*row[:3]): row[3] * len(timeline.commit_ids) for row in session.execute(counts)}

    if sum(sizes.values()) <= _ANALYSED_AT_ONCE:
        _rebuild(session, project, timeline, sizes)
    elif None in run_ids:
        queue.queue_reviews(session, project.id, sizes, urgent=True)
    else:
        unsettled = _look_quickly(session, project, timeline, set(filter(None, run_ids)), sizes)
        queue.queue_reviews(session, project.id, {it: sizes[it] for it in unsettled}, urgent=True)
        queue.queue_reviews(session, project.id, sizes, urgent=False)


def _look_quickly(
    session: Session,
    project: Project,
    timeline: Timeline,
    run_ids: Collection[int],
    families: Collection[Family],
) -> list[Family]:
    """The families that need a review. After an error all do, and the review finds its place."""
    with _attempt(session):
        return list(QuickLook(session, project, timeline).at(run_ids, families))
    return list(families)


def _rebuild(
    session: Session, project: Project, timeline: Timeline, families: Collection[Family]
) -> None:
    """All families at once, which is quicker. After an error, each by itself."""
    failures = Failures(session, project.id, "changes")
    failures.clear_earlier(families)
    with _attempt(session):
        rebuild_changes(session, project, timeline, families)
        return
    for family in families:
        with failures.rolling_back(family):
            rebuild_changes(session, project, timeline, [family])


@contextmanager
def _attempt(session: Session) -> Iterator[None]:
    """An error undoes the block, and the caller goes on to a slower way."""
    try:
        with session.begin_nested():
            yield
    except OperationalError:
        raise
    except Exception:
        logger.exception("an analysis failed, and is repeated in parts")


def _review(engine: Engine, project_id: int, call_for_help: Callable[[], None]) -> bool:
    """False if other workers have all that is due. The last of them groups the changes."""
    with Session(engine) as session, session.begin():
        session.execute(select(func.pg_advisory_xact_lock_shared(project_id)))
        is_urgent = queue.has_urgent_reviews(session, project_id)
        if not (families := queue.take_reviews(session, project_id, only_urgent=is_urgent)):
            return False
        call_for_help()
        with Failures(session, project_id, "project").rolling_back(None):
            project = session.get_one(Project, project_id)
            _rebuild(session, project, load_timeline(session, project), families)
            # Follow-ups ask only at their end, so that an upload's alerts need not wait for all.
            if is_urgent or not queue.has_reviews_to_take(session, project_id):
                queue.request_grouping(session, project_id)
    return True
