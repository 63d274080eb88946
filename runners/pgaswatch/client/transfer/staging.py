"""Keeps readings in a temporary file, by origin, until every file has been read without fault."""

import os
import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import IO

from pgaswatch.client.importing.readings import Origin, Reading, Template, join_samples

_ROWS_IN_MEMORY = 100_000
_MOST_NUMBERED, _LONGEST_NUMBERED = 100_000, 600

_Row = tuple[int | Template, list[float], int | None, str | None]


@dataclass
class Staged:
    """The readings of one origin in one file."""

    origin: Origin
    first_line: int | None
    count: int = 0
    offsets: list[int] = field(default_factory=list)


class Staging:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._templates: list[Template] = []
        self._numbers: dict[Template, int] = {}

    def add(self, readings: Iterable[Reading]) -> list[Staged]:
        staged: dict[Origin, Staged] = {}
        waiting: dict[Origin, list[_Row]] = defaultdict(list)
        for count, (template, samples, line, origin, launch, _) in enumerate(readings, start=1):
            number = self._numbers.get(template)
            short = self._shortened(template) if number is None else number
            waiting[origin].append((short, samples, line, launch))
            if count % _ROWS_IN_MEMORY == 0:
                self._write(waiting, staged)
        self._write(waiting, staged)
        return list(staged.values())

    def load(self, staged: Staged) -> list[Reading]:
        """One reading for each result."""
        return join_samples(self._readings(staged))

    def _shortened(self, template: Template) -> int | Template:
        if len(self._templates) >= _MOST_NUMBERED or len(template.json) > _LONGEST_NUMBERED:
            return template
        self._templates.append(template)
        return self._numbers.setdefault(template, len(self._templates) - 1)

    def _write(self, waiting: dict[Origin, list[_Row]], staged: dict[Origin, Staged]) -> None:
        self._file.seek(0, os.SEEK_END)
        for origin, rows in waiting.items():
            own = staged.setdefault(origin, Staged(origin, first_line=rows[0][2]))
            own.count += len(rows)
            own.offsets.append(self._file.tell())
            pickle.dump(rows, self._file)
        waiting.clear()

    def _readings(self, staged: Staged) -> Iterator[Reading]:
        for offset in staged.offsets:
            self._file.seek(offset)
            for short, samples, line, launch in pickle.load(self._file):
                template = self._templates[short] if type(short) is int else short
                yield Reading(template, samples, line, staged.origin, launch)


@contextmanager
def temporary_staging() -> Iterator[Staging]:
    with TemporaryFile(prefix="pgaswatch-") as file:
        yield Staging(file)
