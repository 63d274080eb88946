"""Google Benchmark's JSON. Repetitions are samples; its own aggregates count only alone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.directions import guess_direction
from pgaswatch.client.importing.documents import parse_document
from pgaswatch.client.importing.readings import Measure, Origin, Reading, RunFacts
from pgaswatch.client.importing.source import Source
from pgaswatch.system.text.units import is_bytes, is_time_or_rate

NAME = "Google Benchmark JSON"

_START = re.compile(r'^\s*\{\s*"(?:context"\s*:\s*\{|benchmarks"\s*:\s*\[)', re.MULTILINE)
_AGGREGATE = re.compile(r"(.+)_(mean|median|stddev|cv|BigO|RMS)")
_NANOSECONDS = {"ns": 1.0, "us": 1e3, "ms": 1e6, "s": 1e9}
_ARGUMENT = re.compile(r"/([A-Za-z_]\w*):(-?\d{1,18})(?=/|$)", re.ASCII)
# Any other number of an entry is a counter of the program's own.
_BOOKKEEPING = {"iterations", "threads", "repetitions", "repetition_index", "family_index"}
_BOOKKEEPING |= {"per_family_instance_index"}
_RATES = {"bytes_per_second": "B/s", "items_per_second": "items/s"}


class _Entry(BaseModel):
    model_config = ConfigDict(allow_inf_nan=True, extra="allow")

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

    def figure(self, metric: str) -> float | None:
        value = (self.model_extra or {}).get(metric, self.__dict__.get(metric))
        return float(value) if isinstance(value, int | float) else None

    def identity(self) -> tuple[str, str | None]:
        """The benchmark and the aggregate. Old versions tell both only by the name."""
        if self.run_type != "iteration" and (parts := _AGGREGATE.fullmatch(self.name)):
            return self.run_name or parts[1], self.aggregate_name or parts[2]
        return self.run_name or self.name, self.aggregate_name


class _Cache(BaseModel):
    level: int = 0
    type: str = ""
    size: int = 0


class _Context(BaseModel, extra="allow"):
    date: str = ""
    num_cpus: int | None = None
    caches: list[_Cache] = []

    def own(self, key: str) -> str | None:
        """What the program added under a key like this one, with or without "git"."""
        added = (self.model_extra or {}).items()
        found = (
            text
            for name, text in added
            if re.fullmatch(rf"(?:git.)?(?:{key})", name, re.IGNORECASE)
        )
        return next((text for text in found if text and isinstance(text, str)), None)

    def facts(self) -> dict[str, str | int]:
        """Not the clock or the host's name, which differ from one launch to the next."""
        caches = [
            f"L{own.level} {own.size >> 10} KiB" for own in self.caches if own.type != "Instruction"
        ]
        return {
            key: fact
            for key, fact in (("cpus", self.num_cpus), ("caches", ", ".join(caches)))
            if fact
        }


class _Report(BaseModel):
    context: _Context = _Context()
    benchmarks: list[_Entry]


def recognises(source: Source) -> bool:
    starts = any(source.has_text(key, _START) for key in ('"context"', '"benchmarks"'))
    return starts and not any('"benchmark":' in block for block in source.blocks())


def read(source: Source) -> Iterator[Reading]:
    report = parse_document(source, _Report)
    origin = _origin(source, report.context)
    entries: dict[str, dict[str | None, list[_Entry]]] = defaultdict(lambda: defaultdict(list))
    for entry in report.benchmarks:
        name, aggregate = entry.identity()
        entries[name][aggregate].append(entry)
    for name, kinds in entries.items():
        if repetitions := kinds[None] or kinds["median"] or kinds["mean"]:
            yield from _readings(source, origin, name, repetitions)


def _origin(source: Source, context: _Context) -> Origin:
    """With --commit, what the program says of its commit is about some other build of it."""
    dates = Dates(source)
    started = dates.read_if_clear(None, context.date)
    commit = (
        None if source.hints.has_commit else context.own("commit(?:.(?:hash|id|sha))?|sha|hash")
    )
    if commit is None:
        source.run_facts[origin := Origin(date=started)] = RunFacts(environment=context.facts())
        return origin
    committed, branch = dates.read_if_clear(None, context.own("commit.date")), context.own("branch")
    origin = Origin(commit, committed or started, branch=None if branch == "HEAD" else branch)
    subject = context.own("commit.(?:description|subject|message)") or ""
    source.run_facts[origin] = RunFacts(
        started, context.facts(), subject.partition("\n")[0], was_dated=True
    )
    return origin


def _readings(source: Source, origin: Origin, name: str, runs: list[_Entry]) -> Iterator[Reading]:
    def reading(measure: Measure, **outcome: Any) -> Reading:
        fields = {**measure._asdict(), **outcome}
        named = source.reading(None, origin, benchmark=benchmark, params=params, **fields)
        fields.pop("samples", None)
        return named._replace(former=source.template(None, {"benchmark": name, **fields}))

    pairs = _ARGUMENT.findall(name)
    params = {key: int(value) for key, value in pairs}
    benchmark, params = (
        (_ARGUMENT.sub("", name), params) if len(params) == len(pairs) else (name, {})
    )
    time_unit = runs[0].time_unit
    if broken := next((run for run in runs if run.error_occurred or run.skipped), None):
        yield reading(
            Measure("real_time", time_unit, "lower"),
            status="failed" if broken.error_occurred else "unsupported",
            message=broken.error_message or broken.skip_message or "it gave no reason",
        )
        return
    times = [Measure(metric, time_unit, "lower") for metric in ("real_time", "cpu_time")]
    rates = [Measure(metric, unit, "higher") for metric, unit in _RATES.items()]
    for measure in (*times, *rates, *_counters(source, runs[0])):
        samples = [
            value
            * (_NANOSECONDS[run.time_unit] / _NANOSECONDS[time_unit] if measure in times else 1)
            for run in runs
            if (value := run.figure(measure.metric)) is not None
            and source.keeps(None, f"{name!r}: {measure.metric}", value)
        ]
        if samples:
            yield reading(measure, samples=samples)


def _counters(source: Source, entry: _Entry) -> Iterator[Measure]:
    for name, value in (entry.model_extra or {}).items():
        if name and name not in _BOOKKEEPING and type(value) in (int, float):
            word = name.rpartition(" ")[2]
            if better := guess_direction(name) or source.hints.better:
                yield Measure(name, word if is_time_or_rate(word) or is_bytes(word) else "", better)
            else:
                source.warn_once(
                    None, f"the counter {name!r} is left out, unless you give --better"
                )
