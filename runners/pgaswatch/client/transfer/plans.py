"""Reads and places every file of an import, before anything is stored."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from pgaswatch.client.importing.formats import LOGS, Reader
from pgaswatch.client.importing.readings import Origin, Reading, RunFacts
from pgaswatch.client.importing.series_units import SeriesUnits
from pgaswatch.client.importing.source import Hints, Source, fault_in
from pgaswatch.client.transfer.checks import checked_readings
from pgaswatch.client.transfer.files import visit_files
from pgaswatch.client.transfer.runs import run_header
from pgaswatch.client.transfer.staging import Staged, Staging
from pgaswatch.documents.runs import Commit
from pgaswatch.errors import InputError
from pgaswatch.system.text.validation import first_error


@dataclass
class Part:
    """What one file has of one origin, once the user's options are applied."""

    origin: Origin
    staged: list[Staged]
    facts: RunFacts

    @property
    def count(self) -> int:
        return sum(staged.count for staged in self.staged)

    @property
    def names_its_commit(self) -> bool:
        """The file says so itself, and not only the command line."""
        return bool(self.staged[0].origin.commit or self.staged[0].origin.date)


@dataclass
class PlacedPart:
    part: Part
    commit: Commit
    header: dict[str, Any]


@dataclass
class File:
    name: str
    is_log: bool
    parts: list[Part]


def read_files(
    path: str, hints: Hints, given: Origin, staging: Staging, units: SeriesUnits
) -> list[File]:
    """What the user has `given` goes before what a file says."""
    files = []

    def checked(source: Source, readers: list[Reader]) -> Iterator[Reading]:
        needs_commit = not (given.commit or given.date)
        for reading in checked_readings(source, readers, given, units):
            if needs_commit and not (reading.origin.commit or reading.origin.date):
                advice = "name it with --commit, or give a --date"
                cause = f"nothing says which commit was measured; {advice}"
                raise source.fault(reading.line, cause)
            yield reading

    def stage(source: Source, readers: list[Reader]) -> None:
        grouped = defaultdict(list)
        for staged in staging.add(checked(source, readers)):
            grouped[staged.origin.overridden_by(given)].append(staged)
        parts = []
        for origin, members in grouped.items():
            facts = source.run_facts.get(members[0].origin, RunFacts())
            parts.append(
                Part(origin, members, facts._replace(started_at=None) if given.date else facts)
            )
        name = source.name.encode(errors="replace").decode()
        files.append(File(name, readers[0] in LOGS, parts))

    visit_files(path, hints, stage)
    return files


def place_parts(
    file: File, project: str, commit_of: Callable[[Origin, str], Commit]
) -> list[PlacedPart]:
    placed = []
    for part in file.parts:
        try:
            commit = commit_of(part.origin, part.facts.subject)
            placed.append(
                PlacedPart(part, commit, run_header(project, part.origin, commit, part.facts))
            )
        except ValidationError as error:
            raise fault_in(file.name, part.staged[0].first_line, first_error(error)) from None
        except InputError as error:
            raise fault_in(file.name, part.staged[0].first_line, str(error)) from None
    return placed
