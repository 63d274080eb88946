"""Replaces stored changes, and marks the commits at which that can alter an alert."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Integer, case, cast, delete, select
from sqlalchemy.orm import Session

from pgaswatch.documents.counts import COUNT_UNIT
from pgaswatch.statistics.constants import SLACK, STRONG_LOG_ODDS
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.stale_ranges import mark_selected


def category_of(table: type[Change | Alert]) -> ColumnElement[int]:
    """Changes of two categories neither share an alert nor decide each other's cause."""
    kind = case({"regression": 0, "improvement": 2}, value=table.kind, else_=4)
    return kind + cast(table.shape == "drift", Integer)


# Null for a claim and a count, which bear on every category.
CATEGORY = case(((Change.shape != "claim") & (Series.unit != COUNT_UNIT), category_of(Change)))
# A faint step can join the alert of a neighbouring commit.
REACH = case(((Change.evidence < STRONG_LOG_ODDS) & ~Change.in_batch, SLACK), else_=0)
MAY_RECOVER = (Change.kind == "regression") & (Change.shape == "step")

_NOT_DETECTED = ("id", "alert_id", "is_headline", "machine_size")
_DETECTED = [column for column in Change.__table__.columns if column.name not in _NOT_DETECTED]


def replace_changes(
    session: Session, project_id: int, series_ids: Collection[int], found: Sequence[Change]
) -> None:
    """A change that is found again keeps its row."""
    stored = select(*_DETECTED, Change.id, Change.alert_id)
    alike = defaultdict(list)
    for row in session.execute(stored.where(Change.series_id == any_of(series_ids))):
        alike[row.series_id, row.bad_commit_id, row.kind, row.shape].append(row)
    new = []
    for change in found:
        rows = alike[change.series_id, change.bad_commit_id, change.kind, change.shape]
        if same := next((row for row in rows if _content(row) == _content(change)), None):
            rows.remove(same)
        else:
            # It stays on its alert until the changes are grouped again.
            change.alert_id = rows[0].alert_id if rows else None
            new.append(change)
    exchange(session, project_id, [row.id for rows in alike.values() for row in rows], new)


def _content(change: object) -> list[object]:
    """Until it is stored, a change has None in place of each default."""
    values = ((getattr(change, column.name), column.nullable) for column in _DETECTED)
    return [value if is_nullable else value or None for value, is_nullable in values]


def exchange(
    session: Session, project_id: int, old_ids: Collection[int], new: Sequence[Change]
) -> None:
    """`new` may also hold stored changes that were edited."""
    if not (old_ids or new):
        return
    session.add_all(new)
    session.flush()
    differs = Change.id == any_of([*old_ids, *(change.id for change in new)], large=True)
    recovering = session.scalars(select(Change.series_id).where(differs, Change.is_recovery))
    ends = Change.surely_good_commit_id, Change.surely_bad_commit_id
    ranges = select(Series.machine, *ends, CATEGORY, REACH).join_from(Change, Series)
    is_stale = differs | (MAY_RECOVER & (Change.series_id == any_of(recovering)))
    mark_selected(session, project_id, ranges.where(is_stale))
    removal = delete(Change).where(Change.id == any_of(old_ids, large=True))
    session.execute(removal, execution_options={"synchronize_session": "fetch"})
