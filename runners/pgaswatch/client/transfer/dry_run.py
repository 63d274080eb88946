"""`import --dry-run`: prints a file's results, and says where they would go."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from pgaswatch.client.importing.formats import Reader
from pgaswatch.client.importing.readings import ORIGIN_TEXTS, Origin
from pgaswatch.client.importing.series_units import SeriesUnits
from pgaswatch.client.importing.source import Hints, Source
from pgaswatch.client.transfer.checks import checked_readings
from pgaswatch.client.transfer.files import visit_files
from pgaswatch.client.transfer.staging import Staged, temporary_staging
from pgaswatch.system.text.decoding import printable
from pgaswatch.system.text.progress import log

_MOST_NAMED = 3


def print_results(path: str, hints: Hints, given: Origin, output: BinaryIO) -> None:
    units, formats = SeriesUnits(), dict[str, None]()
    staged: list[Staged] = []

    def stage(source: Source, readers: list[Reader]) -> None:
        staged.extend(staging.add(checked_readings(source, readers, given, units)))
        formats.update(dict.fromkeys(reader.NAME for reader in readers))

    with temporary_staging() as staging:
        visit_files(path, hints, stage)
        for own in staged:
            for reading in staging.load(own):
                output.write(reading.result.model_dump_json().encode() + b"\n")
    origins = [own.origin.overridden_by(given) for own in staged]
    log(printable("; ".join([f"{path}: {', '.join(formats)}", *_described(origins)])))


def _described(origins: list[Origin]) -> Iterator[str]:
    for name in ORIGIN_TEXTS:
        yield from _listed(name, (getattr(origin, name) for origin in origins))
    dates = sorted({origin.date for origin in origins if origin.date})
    yield from _listed("date", (f"{date:%Y-%m-%d %H:%M}" for date in dates))


def _listed(name: str, values: Iterable[str | None]) -> Iterator[str]:
    distinct = list(dict.fromkeys(filter(None, values)))
    if len(distinct) > _MOST_NAMED:
        yield f"{name} {distinct[0]} to {distinct[-1]} ({len(distinct):,} in all)"
    elif distinct:
        yield f"{name} {', '.join(distinct)}"
