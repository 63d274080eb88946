"""A project's joins, as rules that give the name under which a series or a run counts."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import ARRAY, ColumnElement, LargeBinary, and_, any_, literal, or_, select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import series_key
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.corrections import IS_IN_FORCE, Correction
from pgaswatch_server.platform.models.series import Series

PLACE_FIELDS = ("machine", "config")
NAME_FIELDS = (*PLACE_FIELDS, "benchmark", "variant", "params", "ranks", "nodes", "metric")

# Values of some or all of the NAME_FIELDS.
SeriesName = Mapping[str, Any]


def name_of(series: object) -> dict[str, Any]:
    return {field: getattr(series, field) for field in NAME_FIELDS}


def digest_of(name: SeriesName) -> bytes:
    key = series_key(*(name[field] for field in NAME_FIELDS[len(PLACE_FIELDS) :]))
    return sha256(f"{name['machine']}\0{name['config']}\0{key}".encode()).digest()


def has_digest(digests: Iterable[bytes]) -> ColumnElement[bool]:
    return Series.digest == any_(literal(list(digests), ARRAY(LargeBinary)))


def matches(name: SeriesName, pattern: SeriesName) -> bool:
    return all(field in name and name[field] == value for field, value in pattern.items())


class _Rule(NamedTuple):
    old: SeriesName
    new: SeriesName


class Joins:
    def __init__(self, session: Session, project_id: int) -> None:
        query = select(Correction.details).filter_by(project_id=project_id, kind="join")
        stored = session.scalars(query.where(IS_IN_FORCE).order_by(Correction.id))
        rules = [_Rule(details["old"], details["new"]) for details in stored]
        self._of_one_series = {digest_of(old): new for old, new in rules if is_whole(old)}
        self._renames = [rule for rule in rules if not is_whole(rule.old)]
        # Otherwise a series may have results from the runs of another machine or config.
        self.keep_places = all(
            is_place(old)
            or all(field not in new or new[field] == old.get(field) for field in PLACE_FIELDS)
            for old, new in rules
        )

    def __bool__(self) -> bool:
        return bool(self._of_one_series or self._renames)

    def may_rename(self) -> ColumnElement[bool]:
        """Of a `Series`."""
        renamed = (
            and_(*(getattr(Series, field) == name for field, name in old.items()))
            for old, _ in self._renames
        )
        return or_(has_digest(self._of_one_series), *renamed)

    def follow(self, name: SeriesName) -> SeriesName:
        return self.chain(name)[-1]

    def chain(self, name: SeriesName) -> list[SeriesName]:
        """The name, and each later one that the joins give it."""
        passed = [name]
        while changes := self._next(passed[-1]):
            if (renamed := {**passed[-1], **changes}) in passed:
                raise InvalidError("join", "the joins would form a circle; undo one of them first")
            passed.append(renamed)
        return passed

    def place(self, machine: str, config: str) -> tuple[str, str]:
        """The machine and config under which a run counts."""
        name = self.follow({"machine": machine, "config": config})
        return name["machine"], name["config"]

    def _next(self, name: SeriesName) -> SeriesName | None:
        may_be_joined_alone = self._of_one_series and is_whole(name)
        if may_be_joined_alone and (new := self._of_one_series.get(digest_of(name))):
            return new
        return next((new for old, new in self._renames if matches(name, old)), None)


def is_place(name: SeriesName) -> bool:
    """A whole machine or config, whose runs go with its series."""
    return name.keys() <= {*PLACE_FIELDS}


def is_whole(name: SeriesName) -> bool:
    return len(name) == len(NAME_FIELDS)
