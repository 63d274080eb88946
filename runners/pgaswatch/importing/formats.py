"""Recognises a file by its content, and reads it."""

from collections.abc import Iterable
from typing import Protocol

from pgaswatch.importing.readers import (
    asv,
    bencher,
    chapel,
    gasnet,
    google_benchmark,
    hpcc,
    hpgmg,
    imb,
    json_lines,
    npb,
    osu,
    reframe,
    table,
)
from pgaswatch.importing.source import Reading, Source


class Reader(Protocol):
    NAME: str

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterable[Reading]: ...


# The first of these that recognises a file reads all of it.
_DOCUMENTS: list[Reader] = [asv, google_benchmark, reframe, bencher, json_lines, chapel, table]
# One job's log may hold the output of several of these.
_LOGS: list[Reader] = [osu, imb, gasnet, hpcc, npb, hpgmg]


def readers_of(source: Source) -> list[Reader]:
    whole = next((reader for reader in _DOCUMENTS if reader.recognises(source)), None)
    return [whole] if whole else [reader for reader in _LOGS if reader.recognises(source)]


def read_source(source: Source, readers: list[Reader] | None = None) -> list[Reading]:
    """At least one reading, or an error that says why there is none."""
    if not source.text.strip():
        raise source.fault(None, "it is empty")
    readers = readers or readers_of(source)
    if not readers:
        known = ", ".join(reader.NAME for reader in (*_LOGS, *_DOCUMENTS))
        raise source.fault(None, f"not in a format that pgaswatch reads: {known}")
    readings = [reading for reader in readers for reading in reader.read(source)]
    if not readings:
        last_line = source.text.rstrip().count("\n") + 1
        raise source.fault(last_line, f"the {readers[0].NAME} file ends here, with no result")
    _require_one_unit_a_series(source, readings)
    return readings


def _require_one_unit_a_series(source: Source, readings: list[Reading]) -> None:
    earliest: dict[tuple[str | None, str | None, str], Reading] = {}
    for reading in readings:
        series = (reading.origin.machine, reading.origin.config, reading.result.series_key())
        first, result = earliest.setdefault(series, reading).result, reading.result
        if (first.unit, first.better) != (result.unit, result.better):
            raise source.fault(
                reading.line,
                f"{result.benchmark!r} is in {result.unit!r} here ({result.better} is better), "
                f"but in {first.unit!r} before ({first.better} is better); "
                "use one unit, or give each its own metric",
            )
