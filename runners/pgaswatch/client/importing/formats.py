"""Recognises a file by its content, and reads it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Protocol

from pgaswatch.client.importing.garbling import refuse_garbled
from pgaswatch.client.importing.readers import (
    asv,
    bencher,
    chapel,
    gasnet,
    github_action,
    google_benchmark,
    hpcc,
    hpgmg,
    imb,
    json_lines,
    npb,
    osu,
    own_json,
    pytest_benchmark,
    reframe,
    reframe_perflog,
    table,
    upcxx_logs,
    upcxx_report,
    wide_table,
)
from pgaswatch.client.importing.readings import Reading, join_samples
from pgaswatch.client.importing.source import NoResultError, Source, place_in


class Reader(Protocol):
    NAME: str

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterable[Reading]: ...


# The first of these that recognises a file reads all of it.
_DOCUMENTS: list[Reader] = [
    *(asv, pytest_benchmark, google_benchmark, github_action, reframe, bencher, json_lines),
    *(reframe_perflog, chapel, table),
]
# One job's log may hold the output of several of these.
LOGS: list[Reader] = [osu, imb, gasnet, hpcc, npb, hpgmg, upcxx_logs, upcxx_report]
# These have no fixed shape, so a line of a log can look like one of them.
_LAST: list[Reader] = [own_json, wide_table]


def readers_of(source: Source) -> list[Reader]:
    logs = [reader for reader in LOGS if reader.recognises(source)]
    if whole := next((reader for reader in _DOCUMENTS if reader.recognises(source)), None):
        for reader in logs:
            source.warn(None, f"read as {whole.NAME}; its output of {reader.NAME} is left out")
        return [whole]
    return logs or [*islice((reader for reader in _LAST if reader.recognises(source)), 1)]


def stream_source(source: Source, readers: list[Reader]) -> Iterator[Reading]:
    """At least one reading, or an error that says why there is none. Samples are not joined."""
    if not any(block.strip() for block in source.blocks()):
        raise NoResultError(f"{source.name}: it is empty", "it is empty")
    if not readers:
        known = ", ".join(reader.NAME for reader in (*LOGS, *_DOCUMENTS, *_LAST))
        raise source.fault(None, f"not in a format that pgaswatch reads: {known}")
    reading = None
    for reading in refuse_garbled(source, (own for each in readers for own in each.read(source))):
        yield reading
    if reading is None:
        cause = f"the {readers[0].NAME} file ends here, with no result"
        raise NoResultError(f"{place_in(source.name, source.last_line())}: {cause}", cause)


def read_source(source: Source, readers: list[Reader] | None = None) -> list[Reading]:
    """All of a launch's output, in which a series has one unit."""
    readings = join_samples(stream_source(source, readers or readers_of(source)))
    earliest: dict[object, Reading] = {}
    for reading in readings:
        own = reading.template
        first = earliest.setdefault((reading.origin, own.series), reading).template
        if (first.unit, first.better) != (own.unit, own.better):
            raise source.fault(
                reading.line,
                f"{reading.result.benchmark!r} is in {own.unit!r} here ({own.better} is better), "
                f"but in {first.unit!r} before ({first.better} is better); "
                "use one unit, or give each its own metric",
            )
    return readings
