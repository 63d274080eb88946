"""Takes what is already stored away from the readings of one origin."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pgaswatch.client.importing.readings import Reading

# A sample with its unit, or the status of a result that has none.
_Value = tuple[str, float] | str


class Edit(NamedTuple):
    stored: Reading
    new: Reading


@dataclass
class Overlap:
    """How a stored run compares with the file, in the series that both have."""

    same: int = 0
    differing: list[Reading] = field(default_factory=list)


class Unstored:
    def __init__(self, readings: Iterable[Reading]) -> None:
        self._left: dict[str, list[Reading]] = defaultdict(list)
        for reading in readings:
            self._left[reading.template.series].append(reading)

    def __iter__(self) -> Iterator[Reading]:
        return (reading for launches in self._left.values() for reading in launches)

    def compare(self, run: Iterable[Reading]) -> Overlap:
        overlap = Overlap()
        for stored in run:
            if launches := self._left.get(stored.template.series):
                if _agrees(stored, launches):
                    overlap.same += stored.template.status == "ok"
                else:
                    overlap.differing.append(stored)
        return overlap

    def remove(self, run: Iterable[Reading]) -> list[Edit]:
        """Removes the run's results. One that differs takes the file's most similar with it."""
        edits = []
        for stored in run:
            if not (launches := self._left.get(stored.template.series)):
                continue
            if (index := _index_of(stored, launches)) is not None:
                del launches[index]
            elif _agrees(stored, launches):
                launches[:] = _without(_values(stored), launches)
            else:
                shared = [(_values(launch) & _values(stored)).total() for launch in launches]
                edits.append(Edit(stored, launches.pop(shared.index(max(shared)))))
        return edits

    def put_back(self, reading: Reading) -> None:
        self._left[reading.template.series].append(reading)


def _values(reading: Reading) -> Counter[_Value]:
    if reading.template.status != "ok":
        return Counter([reading.template.status])
    return Counter((reading.template.unit, sample) for sample in reading.samples)


def _index_of(stored: Reading, launches: list[Reading]) -> int | None:
    wanted = (stored.template.unit, stored.template.status, sorted(stored.samples))
    for index, (template, samples, *_) in enumerate(launches):
        if (template.unit, template.status, sorted(samples)) == wanted:
            return index
    return None


def _agrees(stored: Reading, launches: list[Reading]) -> bool:
    """Rows may have been added or deleted since, but none changed."""
    if _index_of(stored, launches) is not None:
        return True
    in_file: Counter[_Value] = Counter()
    for launch in launches:
        in_file.update(_values(launch))
    return _values(stored) <= in_file or in_file <= _values(stored)


def _without(values: Counter[_Value], launches: list[Reading]) -> Iterator[Reading]:
    def take(value: _Value) -> bool:
        values[value] -= 1
        return values[value] >= 0

    for launch in launches:
        if launch.template.status != "ok":
            if not take(launch.template.status):
                yield launch
        elif kept := [one for one in launch.samples if not take((launch.template.unit, one))]:
            yield launch._replace(samples=kept)
