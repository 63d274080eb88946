"""Keeps `results` corrected, so that its readers need not know of corrections.

A result that counts otherwise than it was sent is moved to `original_results`. In its place,
`results` has a copy in the series, unit and direction in which it counts, or nothing if its run is
retracted. Copies are only ever made from originals, so undoing a correction loses no digit.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Double,
    SQLColumnExpression,
    Subquery,
    case,
    delete,
    exists,
    func,
    literal,
    select,
    union_all,
)
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session, aliased

from pgaswatch.documents.runs import MAX_SAMPLE
from pgaswatch.system.text.units import conversion_factor
from pgaswatch_server.platform.core.database import any_of
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, OriginalResult, Result, Run
from pgaswatch_server.platform.models.series import Series

_COLUMNS = [column.name for column in Result.__table__.columns]
_ORIGINAL = {name: getattr(OriginalResult, name) for name in _COLUMNS}
# PostgreSQL raises an error where a quotient is too small for a double.
_SMALLEST_CONVERTED = 1e-280


@contextmanager
def correcting(
    session: Session, key: Literal["run_id", "series_id"], ids: Collection[int]
) -> Iterator[None]:
    """Wraps a change to these runs or series. The series must include all that are joined."""
    set_aside(session, getattr(Result, key) == any_of(ids))
    yield
    session.flush()
    put_back(session, getattr(OriginalResult, key) == any_of(ids))


def set_aside(
    session: Session, chosen: ColumnElement[bool], sent_with: tuple[str, str] | None = None
) -> None:
    """Removes results, and keeps their originals. By default, their series' unit and direction."""
    taken = delete(Result).where(chosen).returning(*Result.__table__.columns).cte()
    described = map(literal, sent_with) if sent_with else (Series.unit, Series.better)
    rows = select(taken, *described).join_from(taken, Series, Series.id == taken.c.series_id)
    keep = insert(OriginalResult).from_select([*_COLUMNS, "unit", "better"], rows)
    # A conflict is a copy, whose original is there already.
    session.connection().execute(keep.on_conflict_do_nothing().add_cte(taken))


def put_back(session: Session, chosen: ColumnElement[bool]) -> None:
    """Gives originals that were set aside their place in `results`."""
    counts = [chosen, Run.id == OriginalResult.run_id, IS_NOT_RETRACTED]
    counts.append(Series.id == OriginalResult.series_id)
    _move_back_the_uncorrected(session, counts)

    target = aliased(Series)
    counts.append(target.id == func.coalesce(Series.joined_to, Series.id))
    units = session.execute(select(OriginalResult.unit, target.unit).where(*counts).distinct())
    factors: dict[ColumnElement[bool], Fraction] = {
        (OriginalResult.unit == sent) & (target.unit == stored): factor
        for sent, stored in units
        if (factor := conversion_factor(sent, stored)) and factor != 1
    }
    copy = _ORIGINAL | {
        "series_id": target.id,
        "value": _converted(OriginalResult.value, factors),
    }
    if factors:
        sample = func.unnest(OriginalResult.samples).column_valued("sample")
        samples = select(_converted(sample, factors)).correlate(OriginalResult, target)
        copy["samples"] = func.array(samples.scalar_subquery())
    # Where a run has a series under two names, the name that remains wins, or else the newer.
    rows = select(*copy.values()).where(*counts)
    rows = rows.order_by(Series.joined_to.is_not(None), Series.id.desc())
    session.connection().execute(
        insert(Result).from_select(_COLUMNS, rows).on_conflict_do_nothing()
    )


def results_as_sent() -> Subquery:
    """The columns of `original_results`, for every result."""
    is_copy = exists().where(
        OriginalResult.run_id == Result.run_id, OriginalResult.position == Result.position
    )
    uncorrected = select(*Result.__table__.columns, Series.unit, Series.better)
    return union_all(
        uncorrected.join_from(Result, Series).where(~is_copy),
        select(*_ORIGINAL.values(), OriginalResult.unit, OriginalResult.better),
    ).subquery()


def _move_back_the_uncorrected(session: Session, counts: list[ColumnElement[bool]]) -> None:
    as_sent = (OriginalResult.unit == Series.unit, OriginalResult.better == Series.better)
    removal = delete(OriginalResult).where(*counts, *as_sent, Series.joined_to.is_(None))
    taken = removal.returning(*_ORIGINAL.values()).cte()
    session.connection().execute(insert(Result).from_select(_COLUMNS, select(taken)).add_cte(taken))


def _converted(
    number: SQLColumnExpression[Any], factors: dict[ColumnElement[bool], Fraction]
) -> SQLColumnExpression[Any]:
    def scaled(factor: Fraction) -> ColumnElement[Any]:
        # In two steps, since 1e-3 has no exact double and 1e3 has.
        times, over = (literal(float(part), Double) for part in factor.as_integer_ratio())
        product = func.least(number * times / over, MAX_SAMPLE)
        return case((number < _SMALLEST_CONVERTED, 0.0), (number.is_not(None), product))

    choices = [(applies, scaled(factor)) for applies, factor in factors.items()]
    return case(*choices, else_=number) if choices else number
