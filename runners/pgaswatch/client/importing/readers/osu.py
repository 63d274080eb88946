"""The OSU micro-benchmarks: a title, some notes, a header, and a row for each message size."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from pgaswatch.client.importing.log_tables import LogTable, is_number
from pgaswatch.client.importing.readings import NO_ORIGIN, Measure, Reading
from pgaswatch.client.importing.source import Line, Source

NAME = "OSU micro-benchmarks"

_TITLE = re.compile(r"#\s*OSU (.+?)(?: Test)?(?: v\d.*)?$")
_NOTE = re.compile(r"#\s*(Window creation|Synchronization|Datatype): *(\S+?)\.?$")
_COUNT = re.compile(r"(pairs|window size|sender threads|receiver threads): (\d{1,9})")
_BUFFERS = re.compile(r"#\s*Send Buffer on \w+ \((\w+)\) and Receive Buffer on \w+ \((\w+)\)")
_COLUMN = re.compile(
    r"(?P<time>(?:(?:Avg|Min|Max|P\d\d Tail|Pure|Coll\.) )?[\w.]+) ?\(us\)"
    r"|(?P<rate>(?:P\d\d Tail )?(?:[\w-]+ ?)??\(?MB/s\)?)"
    r"|(?P<other>Messages/s|Million ops/s|Overlap ?\(%\)|\S+)"
)
_OTHER_COLUMNS = {
    "Messages/s": Measure("message_rate", "messages/s", "higher"),
    "Million ops/s": Measure("rate", "Mop/s", "higher"),
    "Overlap(%)": Measure("overlap", "%", "higher"),
}
_TIME_METRICS = {"avg_latency": "latency", "lat": "latency"}
# Titles whose words do not give the program's name.
_PROGRAMS = {
    "bandwidth": "bw",
    "bi_directional_bandwidth": "bibw",
    "multiple_bandwidth_message_rate": "mbw_mr",
    "multi_threaded_latency": "latency_mt",
    "multi_process_latency": "latency_mp",
    "multi_latency": "multi_lat",
    "put_bandwidth": "put_bw",
    "get_bandwidth": "get_bw",
    "put_bi_directional_bandwidth": "put_bibw",
    "accumulate_latency": "acc_latency",
    "get_accumulate_latency": "get_acc_latency",
    "fetch_and_op_latency": "fop_latency",
    "compare_and_swap_latency": "cas_latency",
}
_ON_TWO_RANKS = re.compile(
    r"osu_(?:latency(?:_m[tp])?|bw|bibw|(?:put|get|acc|get_acc|fop|cas)_(?:latency|bw|bibw)"
    r"|oshm_(?:put|get)(?:_nb|_nbi)?(?:_bw|_bandwidth)?)(?:_persistent)?"
)
_DEVICE = re.compile(r"(?:cuda|rocm|openacc|sycl|nccl|xccl|managed)_")
# Tests without a size column print their header with no #.
_BARE_HEADER = re.compile(r"(?:Size\s+)?(?:Overall|Avg Latency) ?\(us\)")
_WANTED = re.compile(r"[#\d=]|\S+\s+\d|Overall|Avg|Size")
_START_UP = re.compile(r"nprocs: (\d{1,9}), min: (\d+) ms, max: (\d+) ms, avg: (\d+) ms")


@dataclass
class _Test:
    benchmark: str
    line: int
    params: dict[str, str | int] = field(default_factory=dict)
    columns: list[Measure | None] = field(default_factory=list)
    key: str | None = None
    """What the first cell of a row is, unless it is a measurement."""
    is_validated: bool = False
    has_results: bool = False
    table: LogTable | None = None


def recognises(source: Source) -> bool:
    return source.has_line("OSU", _TITLE)


def read(source: Source) -> Iterator[Reading]:
    test = None
    for line in source.lines(_WANTED):
        if title := _TITLE.match(line.text):
            _warn_if_empty(source, test)
            test = _Test(_program(title[1]), line.number)
        elif line.text.startswith(("# Benchmarking", "=====>")):
            # Another tool's output begins.
            _warn_if_empty(source, test)
            test = None
        elif test and (line.text.startswith("#") or _BARE_HEADER.match(line.text)):
            _read_comment(source, test, line.text)
        elif test and (start_up := _START_UP.match(line.text)):
            test.has_results, series = (
                True,
                {"benchmark": test.benchmark, "ranks": int(start_up[1])},
            )
            for metric, value in zip(
                ("min_time", "max_time", "time"), start_up.groups()[1:], strict=True
            ):
                yield source.figure(
                    line.number,
                    Measure(metric, "ms", "lower"),
                    float(value),
                    NO_ORIGIN,
                    objection=None,
                    **series,
                )
        elif test and test.table:
            yield from _read_row(source, test, test.table, line)
    _warn_if_empty(source, test)


def _warn_if_empty(source: Source, test: _Test | None) -> None:
    if test and not test.has_results:
        source.warn(test.line, f"{test.benchmark!r} has no row that could be read")


def _words(text: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", text.lower()))


def _program(title: str) -> str:
    name = _words(title).removeprefix("mpi_").replace("openshmem", "oshm")
    name = name.replace("all_to_all_personalized_exchange", "alltoall")
    return f"osu_{_PROGRAMS.get(name, name)}"


@cache
def _is_on_two_ranks(benchmark: str) -> bool:
    """A test on a device runs like the same test on the host."""
    name = _DEVICE.sub("", benchmark).removeprefix("osu_")
    return _ON_TWO_RANKS.fullmatch(f"osu_{_PROGRAMS.get(name, name)}") is not None


def _read_comment(source: Source, test: _Test, text: str) -> None:
    if note := _NOTE.match(text):
        # Version 7.1 began to print the type that earlier ones had always used.
        test.params.pop(_words(note[1]), None)
        if note[2] != "MPI_CHAR":
            test.params[_words(note[1])] = note[2]
    elif buffers := _BUFFERS.match(text):
        test.params["buffers"] = f"{buffers[1]} {buffers[2]}"
    elif counts := _COUNT.findall(text.lower()):
        test.params |= {_words(name): int(count) for name, count in counts}
    elif re.search(r"\(us\)|MB/s|Messages/s|ops/s", text):
        text = text.lstrip("# \t")
        headings = list(_COLUMN.finditer(re.sub(r"^(?:Size|Operation)", "", text)))
        test.key = {"Size": "bytes", "Operation": "operation"}.get(text.split()[0])
        test.columns = [_column(heading) for heading in headings if heading[0] != "Validation"]
        test.is_validated = "Validation" in text
        test.table = LogTable(source, len(test.columns) + (test.key == "bytes"))


def _column(heading: re.Match[str]) -> Measure | None:
    if heading["time"]:
        metric = _words(heading["time"])
        return Measure(_TIME_METRICS.get(metric, metric), "us", "lower")
    if heading["rate"]:
        tail = re.match(r"P\d\d Tail", heading[0])
        return Measure(f"{_words(tail[0])}_bandwidth" if tail else "bandwidth", "MB/s", "higher")
    return _OTHER_COLUMNS.get(heading[0].replace(" (", "("))


def _read_row(source: Source, test: _Test, table: LogTable, line: Line) -> Iterator[Reading]:
    cells, params = line.text.split(), dict(test.params)
    verdict = cells.pop() if cells and cells[-1].lower().startswith(("pass", "fail")) else ""
    if test.is_validated and not verdict:
        # An empty cell makes it no whole row.
        cells.append("")
    if test.key == "operation" and len(cells) > 1 and is_number(cells[1]):
        params["operation"] = cells.pop(0)
    values = table.row(line, cells)
    if values is None:
        return
    if test.key == "bytes":
        params["bytes"] = int(values.pop(0) or 0)
    objection = "validation failed" if verdict.lower().startswith("fail") else None
    pairs = int(params.get("pairs", _is_on_two_ranks(test.benchmark)))
    if not (pairs or test.has_results):
        source.require_ranks(test.line, test.benchmark)
    test.has_results = True
    for column, value in zip(test.columns, values, strict=True):
        if column and value is not None:
            yield source.figure(
                line.number,
                column,
                value,
                objection=objection,
                benchmark=test.benchmark,
                params=params,
                ranks=2 * pairs or None,
            )
