"""What waits for analysis."""

from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import ColumnElement, case, delete, func, or_, select, tuple_, union
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch_server.analysis.models import AnalysisFailure, AnalysisRequest, Review
from pgaswatch_server.series.families import Family

# A night's uploads come in a burst, and one review after it is enough.
_FOLLOW_UP_AFTER = timedelta(minutes=1)
# An upload waits for the share that is under way.
_SIZE_OF_A_SHARE = 150_000
_MOST_FAMILIES_A_SHARE = 500
_IS_URGENT = Review.due_at.is_(None)
_IS_DUE = or_(_IS_URGENT, Review.due_at <= func.now())


def request_analysis(session: Session, project_id: int, run_id: int | None = None) -> None:
    session.add(AnalysisRequest(project_id=project_id, run_id=run_id))


def request_grouping(session: Session, project_id: int) -> None:
    session.add(AnalysisRequest(project_id=project_id, only_grouping=True))


def count_requests(session: Session, project_id: int | None = None) -> int:
    """What alerts wait for. In one statement, since work moves between the two tables."""
    requests = select(func.count()).select_from(AnalysisRequest)
    reviews = select(func.count()).select_from(Review).where(_IS_URGENT)
    if project_id is not None:
        requests = requests.where(AnalysisRequest.project_id == project_id)
        reviews = reviews.where(Review.project_id == project_id)
    total = requests.scalar_subquery() + reviews.scalar_subquery()
    return int(session.execute(select(total)).scalar_one())


def count_pending(session: Session) -> int:
    """Also the projects whose whole analysis failed, since their alerts are behind the uploads."""
    # In this order, since a request is deleted in the transaction that records its failure.
    requests = count_requests(session)
    failed = select(func.count()).where(AnalysisFailure.stage == "project")
    return requests + session.execute(failed).scalar_one()


def count_follow_ups(session: Session) -> int:
    return session.execute(select(func.count()).select_from(Review).where(~_IS_URGENT)).scalar_one()


def waiting_projects(session: Session) -> list[int]:
    reviewed = select(Review.project_id).where(_IS_DUE)
    return list(session.scalars(union(select(AnalysisRequest.project_id), reviewed)))


def has_requests_to_take(session: Session, project_id: int) -> bool:
    """Grouping waits for the last urgent review, or half the evidence would raise alerts."""
    is_reviewing = select(Review).where(Review.project_id == project_id, _IS_URGENT).exists()
    is_ready: ColumnElement[bool] = ~AnalysisRequest.only_grouping | ~is_reviewing
    requests = select(AnalysisRequest).where(AnalysisRequest.project_id == project_id, is_ready)
    return session.execute(select(requests.exists())).scalar_one()


def take_requests(session: Session, project_id: int) -> set[int | None]:
    """The runs asked for. Others still see the requests until this transaction commits."""
    taken = session.execute(
        delete(AnalysisRequest)
        .where(AnalysisRequest.project_id == project_id)
        .returning(AnalysisRequest.run_id, AnalysisRequest.only_grouping)
    )
    return {run_id for run_id, only_grouping in taken if not only_grouping}


def queue_reviews(
    session: Session, project_id: int, sizes: Mapping[Family, int], *, urgent: bool
) -> None:
    statement = insert(Review).values(due_at=None if urgent else func.now() + _FOLLOW_UP_AFTER)
    # Uploads that never pause must not put a review off for ever.
    due_at = case((~_IS_URGENT, Review.due_at)) if not urgent else None
    upsert = statement.on_conflict_do_update(
        constraint="pk_reviews", set_={"size": statement.excluded.size, "due_at": due_at}
    )
    rows = [{"project_id": project_id, "size": size, **it._asdict()} for it, size in sizes.items()]
    if rows:
        session.connection().execute(upsert, rows)


def has_urgent_reviews(session: Session, project_id: int) -> bool:
    urgent = select(Review).where(Review.project_id == project_id, _IS_URGENT)
    return session.execute(select(urgent.exists())).scalar_one()


def has_reviews_to_take(session: Session, project_id: int) -> bool:
    due = select(Review.size).where(Review.project_id == project_id, _IS_DUE)
    return session.scalar(due.with_for_update(skip_locked=True).limit(1)) is not None


def take_reviews(session: Session, project_id: int, *, only_urgent: bool) -> list[Family]:
    """A share of those that are due and that no other worker has."""
    key = (Review.machine, Review.config, Review.benchmark)
    due = select(*key, Review.size).where(Review.project_id == project_id)
    due = due.where(_IS_URGENT if only_urgent else _IS_DUE)
    due = due.order_by(Review.due_at, *key).with_for_update(skip_locked=True)
    families: list[Family] = []
    size, batch = 0, 1
    while size < _SIZE_OF_A_SHARE and len(families) < _MOST_FAMILIES_A_SHARE:
        if not (rows := session.execute(due.limit(batch)).all()):
            break
        taken = [Family(*row[:3]) for row in rows]
        session.execute(
            delete(Review).where(Review.project_id == project_id, tuple_(*key).in_(taken))
        )
        families, size = families + taken, size + sum(row.size for row in rows)
        batch = min(max((_SIZE_OF_A_SHARE - size) // max(rows[-1].size, 1), 1), 2 * len(families))
    return families
