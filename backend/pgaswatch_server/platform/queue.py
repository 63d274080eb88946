"""The analysis queue, which is stored in PostgreSQL."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, delete, func, or_, select, tuple_, union
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.platform.core.bulk_insert import insert_rows
from pgaswatch_server.platform.models.analysis import AnalysisFailure, AnalysisRequest, FullAnalysis
from pgaswatch_server.platform.models.series_groups import SeriesGroup

# Nightly uploads come in a burst, and one full analysis after the burst is enough.
_FOLLOW_UP_AFTER = timedelta(minutes=1)
# Kept small, because a new upload waits for the chunk that is in progress.
_CHUNK_SIZE = 150_000
_MAX_GROUPS_PER_CHUNK = 500
_IS_URGENT = FullAnalysis.due_at.is_(None)
_IS_DUE = or_(_IS_URGENT, FullAnalysis.due_at <= func.now())


def lock_analysis(session: Session, project_id: int) -> None:
    """Blocks the project's analysis until the transaction ends."""
    session.execute(select(func.pg_advisory_xact_lock(project_id)))


def request_analysis(session: Session, project_id: int, machine: str | None = None) -> None:
    session.add(AnalysisRequest(project_id=project_id, machine=machine))


def request_analyses(session: Session, project_id: int, run_ids: Iterable[int]) -> None:
    if rows := [{"project_id": project_id, "run_id": run_id} for run_id in run_ids]:
        session.connection().execute(insert_rows(AnalysisRequest, rows))


def request_grouping(session: Session, project_id: int) -> None:
    session.add(AnalysisRequest(project_id=project_id, only_grouping=True))


def count_requests(session: Session, project_id: int | None = None) -> int:
    """The work that alerts wait for. One statement, since work moves between the two tables."""
    requests = select(func.count()).select_from(AnalysisRequest)
    full_analyses = select(func.count()).select_from(FullAnalysis).where(_IS_URGENT)
    if project_id is not None:
        requests = requests.where(AnalysisRequest.project_id == project_id)
        full_analyses = full_analyses.where(FullAnalysis.project_id == project_id)
    total = requests.scalar_subquery() + full_analyses.scalar_subquery()
    return int(session.execute(select(total)).scalar_one())


def count_pending(session: Session) -> int:
    """Also the projects whose whole analysis failed, since their alerts are behind the uploads."""
    # In this order, since a request is deleted in the transaction that records its failure.
    requests = count_requests(session)
    failed = select(func.count()).where(AnalysisFailure.stage == "project")
    return requests + session.execute(failed).scalar_one()


def count_follow_ups(session: Session) -> int:
    return session.execute(
        select(func.count()).select_from(FullAnalysis).where(~_IS_URGENT)
    ).scalar_one()


def waiting_projects(session: Session) -> list[int]:
    with_full_analyses = select(FullAnalysis.project_id).where(_IS_DUE)
    return list(session.scalars(union(select(AnalysisRequest.project_id), with_full_analyses)))


def has_requests_to_take(session: Session, project_id: int) -> bool:
    """Grouping waits for all urgent full analyses, so that no alert rests on partial data."""
    has_urgent = (
        select(FullAnalysis).where(FullAnalysis.project_id == project_id, _IS_URGENT).exists()
    )
    is_ready: ColumnElement[bool] = ~AnalysisRequest.only_grouping | ~has_urgent
    requests = select(AnalysisRequest).where(AnalysisRequest.project_id == project_id, is_ready)
    return session.execute(select(requests.exists())).scalar_one()


def count_waiting_runs(session: Session, project_id: int) -> int:
    waiting = select(func.count(AnalysisRequest.run_id)).filter_by(project_id=project_id)
    return session.execute(waiting).scalar_one()


class Requested(NamedTuple):
    run_ids: set[int]
    machines: set[str | None]
    """Those whose every series is to be analysed. None stands for all."""


def take_requests(session: Session, project_id: int) -> Requested:
    """Others see the requests until this transaction commits."""
    taken = session.execute(
        delete(AnalysisRequest)
        .where(AnalysisRequest.project_id == project_id)
        .returning(AnalysisRequest.run_id, AnalysisRequest.machine, AnalysisRequest.only_grouping)
    ).all()
    whole = {row.machine for row in taken if not (row.run_id or row.only_grouping)}
    return Requested({row.run_id for row in taken if row.run_id}, whole)


def queue_full_analyses(
    session: Session, project_id: int, sizes: Mapping[SeriesGroup, int], *, urgent: bool
) -> None:
    statement = insert(FullAnalysis).values(
        due_at=None if urgent else func.now() + _FOLLOW_UP_AFTER
    )
    # Keep the first due time, or continuous uploads would postpone the analysis for ever.
    due_at = case((~_IS_URGENT, FullAnalysis.due_at)) if not urgent else None
    upsert = statement.on_conflict_do_update(
        constraint="pk_reviews", set_={"size": statement.excluded.size, "due_at": due_at}
    )
    rows = [
        {"project_id": project_id, "size": size, **group._asdict()} for group, size in sizes.items()
    ]
    if rows:
        session.connection().execute(upsert, rows)


def has_urgent_full_analyses(session: Session, project_id: int) -> bool:
    urgent = select(FullAnalysis).where(FullAnalysis.project_id == project_id, _IS_URGENT)
    return session.execute(select(urgent.exists())).scalar_one()


def has_full_analyses_to_take(session: Session, project_id: int) -> bool:
    due = select(FullAnalysis.size).where(FullAnalysis.project_id == project_id, _IS_DUE)
    return session.scalar(due.with_for_update(skip_locked=True).limit(1)) is not None


def take_full_analyses(
    session: Session, project_id: int, *, only_urgent: bool
) -> list[SeriesGroup]:
    """Takes a chunk of the full analyses that are due and not locked by another worker."""
    key = (FullAnalysis.machine, FullAnalysis.config, FullAnalysis.benchmark)
    due = select(*key, FullAnalysis.size).where(FullAnalysis.project_id == project_id)
    due = due.where(_IS_URGENT if only_urgent else _IS_DUE)
    due = due.order_by(FullAnalysis.due_at, *key).with_for_update(skip_locked=True)
    groups: list[SeriesGroup] = []
    size, batch = 0, 1
    while size < _CHUNK_SIZE and len(groups) < _MAX_GROUPS_PER_CHUNK:
        if not (rows := session.execute(due.limit(batch)).all()):
            break
        taken = [SeriesGroup(*row[:3]) for row in rows]
        session.execute(
            delete(FullAnalysis).where(
                FullAnalysis.project_id == project_id, tuple_(*key).in_(taken)
            )
        )
        groups, size = groups + taken, size + sum(row.size for row in rows)
        batch = min(max((_CHUNK_SIZE - size) // max(rows[-1].size, 1), 1), 2 * len(groups))
    return groups
