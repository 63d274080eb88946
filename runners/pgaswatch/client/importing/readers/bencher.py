"""Bencher Metric Format: `{benchmark: {measure: {"value": ...}}}`."""

import re
from collections.abc import Iterator

from pydantic import BaseModel, RootModel, StrictFloat

from pgaswatch.client.importing.directions import direction
from pgaswatch.client.importing.documents import parse_document
from pgaswatch.client.importing.readings import Measure, Reading
from pgaswatch.client.importing.source import Source

NAME = "Bencher Metric Format"

_KEY = r'\{\s*"(?:[^"\\\n]|\\.)*"\s*:\s*'
_START = re.compile(rf'^[ \t]*{_KEY}{_KEY}\{{\s*"(?:lower_|upper_)?value"', re.MULTILINE)
# The format has no units. These are the ones of Bencher's built-in measures.
_UNITS = {
    "latency": "ns",
    "throughput": "ops/s",
    "build-time": "s",
    "file-size": "B",
    "instructions": "instructions",
    "estimated-cycles": "cycles",
}


class _Metric(BaseModel):
    value: StrictFloat


class _Benchmarks(RootModel[dict[str, dict[str, _Metric]]]):
    pass


def recognises(source: Source) -> bool:
    return source.has_text('value"', _START)


def read(source: Source) -> Iterator[Reading]:
    for benchmark, measures in parse_document(source, _Benchmarks).root.items():
        for name, metric in measures.items():
            if not source.keeps(None, f"{benchmark!r}: {name}", metric.value):
                continue
            unit = _UNITS.get(name.lower().replace(" ", "-"), "")
            measure = Measure(name, unit, direction(source, None, unit, name))
            yield source.figure(None, measure, metric.value, benchmark=benchmark)
