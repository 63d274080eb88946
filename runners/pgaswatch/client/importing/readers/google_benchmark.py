"""Google Benchmark's JSON. Repetitions are samples; its own aggregates count only alone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.documents import parse_document
from pgaswatch.client.importing.readings import Origin, Reading
from pgaswatch.client.importing.source import Source

NAME = "Google Benchmark JSON"

_START = re.compile(r'^\s*\{\s*"(?:context"\s*:\s*\{|benchmarks"\s*:\s*\[)', re.MULTILINE)
_AGGREGATE = re.compile(r"(.+)_(mean|median|stddev|cv|BigO|RMS)")
_NANOSECONDS = {"ns": 1.0, "us": 1e3, "ms": 1e6, "s": 1e9}
_RATES = {"bytes_per_second": "B/s", "items_per_second": "items/s"}


class _Entry(BaseModel):
    model_config = ConfigDict(allow_inf_nan=True)

    name: str
    run_name: str | None = None
    run_type: str | None = None
    aggregate_name: str | None = None
    error_occurred: bool = False
    error_message: str = ""
    skipped: bool = False
    skip_message: str = ""
    time_unit: Literal["ns", "us", "ms", "s"] = "ns"
    real_time: float | None = None
    cpu_time: float | None = None
    bytes_per_second: float | None = None
    items_per_second: float | None = None

    def identity(self) -> tuple[str, str | None]:
        """The benchmark and the aggregate. Old versions tell both only by the name."""
        if self.run_type != "iteration" and (parts := _AGGREGATE.fullmatch(self.name)):
            return self.run_name or parts[1], self.aggregate_name or parts[2]
        return self.run_name or self.name, self.aggregate_name


class _Context(BaseModel):
    date: str = ""


class _Report(BaseModel):
    context: _Context = _Context()
    benchmarks: list[_Entry]


def recognises(source: Source) -> bool:
    starts = any(source.has_text(key, _START) for key in ('"context"', '"benchmarks"'))
    return starts and not any('"benchmark":' in block for block in source.blocks())


def read(source: Source) -> Iterator[Reading]:
    report = parse_document(source, _Report)
    origin = Origin(date=Dates(source).read_if_clear(None, report.context.date))
    entries: dict[str, dict[str | None, list[_Entry]]] = defaultdict(lambda: defaultdict(list))
    for entry in report.benchmarks:
        name, aggregate = entry.identity()
        entries[name][aggregate].append(entry)
    for name, kinds in entries.items():
        if repetitions := kinds[None] or kinds["median"] or kinds["mean"]:
            yield from _readings(source, origin, name, repetitions)


def _readings(source: Source, origin: Origin, name: str, runs: list[_Entry]) -> Iterator[Reading]:
    time_unit = runs[0].time_unit
    if broken := next((run for run in runs if run.error_occurred or run.skipped), None):
        yield source.reading(
            None,
            origin,
            benchmark=name,
            metric="real_time",
            unit=time_unit,
            better="lower",
            status="failed" if broken.error_occurred else "unsupported",
            message=broken.error_message or broken.skip_message or "it gave no reason",
        )
        return
    for metric in ("real_time", "cpu_time", *_RATES):
        samples = [
            value
            * (1 if metric in _RATES else _NANOSECONDS[run.time_unit] / _NANOSECONDS[time_unit])
            for run in runs
            if (value := getattr(run, metric)) is not None
            and source.keeps(None, f"{name!r}: {metric}", value)
        ]
        if samples:
            yield source.reading(
                None,
                origin,
                benchmark=name,
                metric=metric,
                unit=_RATES.get(metric, time_unit),
                better="higher" if metric in _RATES else "lower",
                samples=samples,
            )
