"""The Intel MPI Benchmarks: a table for each benchmark, process count and mode."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pgaswatch.client.importing.log_tables import LogTable
from pgaswatch.client.importing.readings import Measure, Reading
from pgaswatch.client.importing.source import Line, Source

NAME = "Intel MPI Benchmarks"

_TITLE = re.compile(r"# Benchmarking (\S+)$")
_PROCESSES = re.compile(r"# #processes = (\d{1,9})")
_GROUPS = re.compile(r"# \( *(\d{1,4}) groups of +(\d{1,5}) process")
_THREADS = re.compile(r"#threads = (\d{1,9})")
_MODE = re.compile(r"#\s+MODE: (\S+)")
_HEADER = re.compile(r"(?:#?Group\s+)?#(?:bytes|repetitions)\s")
_WANTED = re.compile(r"[#\d]|Group")
_GAVE_UP = re.compile(r"\d+\s+(time-out|out-of-mem|int-overflow)")
_TIME = re.compile(r"(t\w*)\[usec\]")
_RATES = {
    "Mbytes/sec": Measure("bandwidth", "MB/s", "higher"),
    "Msg/sec": Measure("message_rate", "messages/s", "higher"),
    "overlap[%]": Measure("overlap", "%", "higher"),
}


@dataclass
class _Benchmark:
    name: str
    ranks: int | None = None
    params: dict[str, str | int] = field(default_factory=dict)
    header: list[str] = field(default_factory=list)
    table: LogTable | None = None


def recognises(source: Source) -> bool:
    return source.has_line("Benchmarking", _TITLE)


def read(source: Source) -> Iterator[Reading]:
    current = None
    for line in source.lines(_WANTED):
        if title := _TITLE.match(line.text):
            current = _Benchmark(f"IMB-{title[1]}")
        elif current is None:
            continue
        elif _HEADER.match(line.text):
            current.header = line.text.split()
            current.table = LogTable(source, len(current.header))
        elif line.text.startswith("#"):
            current.table = None
            _read_comment(current, line.text)
        elif current.table and (gave_up := _GAVE_UP.match(line.text)):
            source.warn(line.number, f"{current.name} skipped this size ({gave_up[1]})")
        elif current.table and (values := current.table.row(line, line.text.split())):
            yield from _readings(source, current, line, values)


def _read_comment(current: _Benchmark, text: str) -> None:
    if processes := _PROCESSES.match(text):
        current.ranks = int(processes[1])
    elif groups := _GROUPS.match(text):
        current.params["groups"] = int(groups[1])
        current.ranks = int(groups[1]) * int(groups[2])
    elif mode := _MODE.match(text):
        current.params["mode"] = mode[1].lower()
    if threads := _THREADS.search(text):
        current.params["threads"] = int(threads[1])


def _readings(
    source: Source, current: _Benchmark, line: Line, values: list[float | None]
) -> Iterator[Reading]:
    row = {name.lstrip("#"): value for name, value in zip(current.header, values, strict=True)}
    place = {key.lower(): row[key] for key in ("Group", "bytes") if key in row}
    if current.ranks is None:
        source.require_ranks(line.number, current.name)
    for heading, value in row.items():
        column = _column(heading)
        # An empty message has no bandwidth.
        if column and value is not None and (column.metric != "bandwidth" or row.get("bytes")):
            yield source.figure(
                line.number,
                column,
                value,
                objection="IMB found defects" if row.get("defects") else None,
                benchmark=current.name,
                params=current.params | place,
                ranks=current.ranks,
            )


def _column(heading: str) -> Measure | None:
    time = _TIME.fullmatch(heading)
    return Measure(time[1], "us", "lower") if time else _RATES.get(heading)
