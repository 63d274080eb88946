"""Whoever changes what an alert is written from marks its commits. Grouping takes the marks."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Select, delete, insert, literal
from sqlalchemy.orm import Session

from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.analysis import StaleRange


class Stale(NamedTuple):
    """A field that is None stands for every machine, commit or category."""

    machine: str | None = None
    good_commit_id: int | None = None
    bad_commit_id: int | None = None
    category: int | None = None
    """See `detection.replacing.category_of`."""
    reach: int | None = None
    """How many commits beyond its ends it counts. None for as many as a run does."""

    @classmethod
    def of(cls, alert: Alert) -> "Stale":
        return cls(alert.machine, alert.good_commit_id, alert.bad_commit_id, reach=0)


EVERYTHING = Stale()


def mark_stale(session: Session, project_id: int, ranges: Iterable[Stale]) -> None:
    if rows := [{"project_id": project_id, **each._asdict()} for each in ranges]:
        session.connection().execute(insert(StaleRange), rows)


def mark_selected(session: Session, project_id: int, query: "Select[*tuple[Any, ...]]") -> None:
    """The query gives the first fields of a `Stale`."""
    names = [*Stale._fields[: len(query.selected_columns)], "project_id"]
    rows = query.add_columns(literal(project_id)).distinct()
    session.execute(insert(StaleRange).from_select(names, rows))


def take_stale(session: Session, project_id: int) -> set[Stale]:
    columns = (getattr(StaleRange, name) for name in Stale._fields)
    taken = delete(StaleRange).filter_by(project_id=project_id).returning(*columns)
    return {Stale(*row) for row in session.execute(taken)}
