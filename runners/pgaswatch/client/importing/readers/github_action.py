"""github-action-benchmark: its history in `data.js` or as JSON, and its custom input."""

import re
from collections.abc import Iterator
from datetime import datetime, timezone
from typing import Annotated

from pydantic import BaseModel, Field, RootModel

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.directions import direction
from pgaswatch.client.importing.documents import parse_document
from pgaswatch.client.importing.readings import NO_ORIGIN, Measure, Origin, Reading, RunFacts
from pgaswatch.client.importing.source import Source
from pgaswatch.documents.runs import Better

NAME = "github-action-benchmark"

_BEFORE_HISTORY = re.compile(r"^[ \t]*(?:window\.BENCHMARK_DATA\s*=\s*)?(?=\{)", re.MULTILINE)
_ENTRIES = re.compile(r'"entries"\s*:\s*\{')
_BEFORE_LIST = re.compile(r'^[ \t]*(?=\[\s*\{\s*"(?:name|unit|value|range|extra)"\s*:)', re.M)
_STATED: dict[str, Better] = {"customBiggerIsBetter": "higher", "customSmallerIsBetter": "lower"}


class _Bench(BaseModel):
    name: str
    value: float | None
    unit: str


class _Benches(RootModel[list[_Bench]]):
    pass


class _Commit(BaseModel):
    id: str
    message: str = ""
    timestamp: str = ""


class _Entry(BaseModel):
    commit: _Commit
    date: Annotated[float, Field(ge=0, lt=1e14)]
    tool: str = ""
    benches: list[_Bench]


class _History(BaseModel):
    entries: dict[str, list[_Entry]]


def _is_history(source: Source) -> bool:
    return source.has_text('"benches"', _ENTRIES)


def recognises(source: Source) -> bool:
    return _is_history(source) or (
        '"unit"' in source.head and _BEFORE_LIST.search(source.head) is not None
    )


def read(source: Source) -> Iterator[Reading]:
    if not _is_history(source):
        for bench in parse_document(source, _Benches, _BEFORE_LIST).root:
            yield from _reading(source, NO_ORIGIN, None, "", bench)
        return
    for suite, entries in parse_document(source, _History, _BEFORE_HISTORY).entries.items():
        for entry in entries:
            measured = datetime.fromtimestamp(entry.date / 1000, timezone.utc)
            committed = Dates(source).read_if_clear(None, entry.commit.timestamp)
            origin = Origin(entry.commit.id, committed or measured)
            source.run_facts[origin] = RunFacts(subject=entry.commit.message.partition("\n")[0])
            for bench in entry.benches:
                yield from _reading(source, origin, suite, entry.tool, bench)


def _reading(
    source: Source, origin: Origin, suite: str | None, tool: str, bench: _Bench
) -> Iterator[Reading]:
    if bench.value is None:
        source.warn(None, f"{bench.name!r} has no value; left out")
    elif source.keeps(None, repr(bench.name), bench.value):
        # Go's further figures follow its unit. A time for each iteration converts like a time.
        unit = re.sub(r"^([nuµm]?s)/(?:iter|op)$", r"\1", bench.unit.partition("\t")[0].strip())
        # A tool's benchmark has several figures, so its name says nothing of one.
        better = _STATED.get(tool) or direction(source, None, unit, unit if tool else bench.name)
        measure = Measure("value", unit, better)
        yield source.figure(None, measure, bench.value, origin, benchmark=bench.name, variant=suite)
