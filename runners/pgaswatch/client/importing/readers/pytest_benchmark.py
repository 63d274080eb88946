"""pytest-benchmark's JSON, from `--benchmark-json` or from the `.benchmarks` folder."""

import re
from collections.abc import Iterator

from pydantic import BaseModel

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.documents import parse_document
from pgaswatch.client.importing.readings import Origin, Reading, RunFacts
from pgaswatch.client.importing.source import Source

NAME = "pytest-benchmark JSON"

_START = re.compile(r'^\s*(?:\{.*)?"machine_info"\s*:\s*\{', re.MULTILINE)


class _Statistics(BaseModel):
    median: float
    data: list[float] = []


class _Benchmark(BaseModel):
    name: str
    fullname: str | None = None
    stats: _Statistics


class _Machine(BaseModel):
    node: str = ""
    release: str | None = None
    python_version: str | None = None


class _Commit(BaseModel):
    id: str | None = None
    time: str | None = None
    dirty: bool = False


class _Report(BaseModel):
    machine_info: _Machine
    commit_info: _Commit = _Commit()
    benchmarks: list[_Benchmark]
    datetime: str = ""


def recognises(source: Source) -> bool:
    return source.has_text('"machine_info"', _START)


def read(source: Source) -> Iterator[Reading]:
    report = parse_document(source, _Report)
    commit, machine, dates = report.commit_info, report.machine_info, Dates(source)
    started = dates.read_if_clear(None, report.datetime)
    if commit.dirty:
        source.warn(None, "it was measured with changes that were not committed")
    origin = Origin(
        commit=None if commit.id in ("unversioned", "unknown") else commit.id,
        date=dates.read_if_clear(None, commit.time) or started,
        machine=machine.node or None,
    )
    facts = {"kernel": machine.release, "python": machine.python_version}
    source.run_facts[origin] = RunFacts(started, {key: fact for key, fact in facts.items() if fact})
    for benchmark in report.benchmarks:
        yield source.reading(
            None,
            origin,
            benchmark=benchmark.fullname or benchmark.name,
            metric="time",
            unit="s",
            better="lower",
            samples=benchmark.stats.data or [benchmark.stats.median],
        )
