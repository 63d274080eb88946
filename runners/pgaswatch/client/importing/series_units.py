"""Checks that each series keeps its direction, and a unit that converts to its first."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from pgaswatch.client.importing.readings import Reading
from pgaswatch.client.importing.source import Source
from pgaswatch.documents.runs import Better
from pgaswatch.system.text.units import conversion_factor


class SeriesUnit(NamedTuple):
    unit: str
    better: Better | None
    """None once a user has corrected it: the server then takes either."""
    stored_id: int | None = None


StoredUnits = Callable[[str, str], Iterable[tuple[str, SeriesUnit]]]
_shared_unit = cache(SeriesUnit)


class SeriesUnits:
    def __init__(self, stored: StoredUnits = lambda _machine, _config: ()) -> None:
        """`stored` lists the series that a server has for a machine and config."""
        self._stored = stored
        # By the series' hash, since its text would take several times the memory.
        self._known: dict[tuple[str, str], dict[int, SeriesUnit]] = {}

    def has(self, series: str, place: tuple[str, str]) -> bool:
        return hash(series) in self._at(place)

    def _at(self, place: tuple[str, str]) -> dict[int, SeriesUnit]:
        if (known := self._known.get(place)) is None:
            known = self._known[place] = {hash(key): unit for key, unit in self._stored(*place)}
        return known

    def check(self, source: Source, reading: Reading, place: tuple[str, str]) -> None:
        known = self._at(place)
        series, unit, better, _, _ = reading.template
        if (first := known.get(hash(series))) is None:
            known[hash(series)] = _shared_unit(unit, better)
        elif (first.unit != unit or first.better != better) and (cause := _clash(reading, first)):
            result = reading.result
            raise source.fault(reading.line, f"{result.benchmark!r} ({result.metric}) {cause}")


def _clash(reading: Reading, first: SeriesUnit) -> str | None:
    unit, better = reading.template.unit, reading.template.better
    where = f"in the stored series {first.stored_id}" if first.stored_id else "before"
    if conversion_factor(unit, first.unit) is None:
        return (
            f"is in {unit!r} here, which cannot be converted to its {first.unit!r} {where}; "
            "use one unit, or give each its own metric"
        )
    if first.better in (better, None):
        return None
    command = f"`pgaswatch direction {better} --series {first.stored_id}`"
    advice = f". If {better!r} is right, correct the direction with {command}"
    return f"has {better!r} as better here, but {first.better!r} {where}" + (
        advice if first.stored_id else ""
    )
