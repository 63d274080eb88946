"""What UPC++'s `misc_perf`, `rpc_perf` and `cuda_microbenchmark` print."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pgaswatch.client.importing.log_tables import NUMBER
from pgaswatch.client.importing.readings import Measure, Reading
from pgaswatch.client.importing.source import Line, Source

NAME = "UPC++'s bench programs"

_TITLE = re.compile(r"Running (?:(misc|RPC) performance test|\d+ trials of window_size=(\d{1,9}))")
_RANK = re.compile(r"\d+/(\d{1,9}) : .* : peer=")
_MISC_SECTION = re.compile(r"(?:Serial overhead|Local UPC\+\+|Remote UPC\+\+) tests:(?: \((.+)\))?")
# The rank that begins these rows is left only if a launcher's label came before it.
_MISC_ROW = re.compile(rf"(?:0: )?(.*\S)\s*: +{NUMBER} s +({NUMBER}) us$")
_RPC_SECTION = re.compile(r"\*\*\* Testing (.+?)(?: \(\S+\))?(?:, window size (\d{1,9}))?$")
_RPC_ROW = re.compile(rf"(?:\d+: +)?(\d{{1,18}}) +{NUMBER} s +({NUMBER}) (us|MiB/s)$")
_CUDA_SECTION = re.compile(r"Latency results for (8)-byte|(.+) bandwidth results .* = (\d{1,18}) b")
_CUDA_ROW = re.compile(
    rf"(.+ -> .+): (?:({NUMBER}) s of latency|{NUMBER} msgs/s, ({NUMBER}) GB/s)$"
)
_PART_OF_A_ROW = re.compile(r"\d s(?: +\d|$)| -> (?:Local|Remote) ")
_WANTED = re.compile(r"Running |\*\*\* Testing|SUCCESS|.*(?:\d s|peer=|tests:|results for| -> )")


@dataclass
class _Launch:
    program: str
    line: int
    ranks: int | None
    params: dict[str, str | int] = field(default_factory=dict)


def recognises(source: Source) -> bool:
    return source.has_line("Running", _TITLE)


def read(source: Source) -> Iterator[Reading]:
    launch, ranks, window = None, None, 0
    for line in source.lines(_WANTED):
        if rank := _RANK.match(line.text):
            ranks = int(rank[1])
        elif title := _TITLE.match(line.text):
            program = f"{title[1].lower()}_perf" if title[1] else "cuda_microbenchmark"
            # The CUDA program runs on two ranks only.
            launch = _Launch(f"upcxx_{program}", line.number, ranks if title[1] else 2)
            ranks, window = None, int(title[2] or 0)
        elif launch is None or line.text == "SUCCESS":
            launch = None
        elif (params := _section(line.text, window)) is not None:
            launch.params = params
        elif reading := _row(source, launch, line):
            yield reading
        elif _PART_OF_A_ROW.search(line.text):
            source.warn(line.number, "this row is cut off or garbled; left out")


def _section(text: str, window: int) -> dict[str, str | int] | None:
    if misc := _MISC_SECTION.match(text):
        return {"peer": misc[1]} if misc[1] else {}
    if rpc := _RPC_SECTION.match(text):
        return {"operation": rpc[1], **({"window_size": int(rpc[2])} if rpc[2] else {})}
    if cuda := _CUDA_SECTION.match(text):
        mode: dict[str, str | int] = {"mode": cuda[2], "window_size": window} if cuda[2] else {}
        return mode | {"bytes": int(cuda[1] or cuda[3])}
    return None


def _row(source: Source, launch: _Launch, line: Line) -> Reading | None:
    own: dict[str, str | int]
    if row := _RPC_ROW.match(line.text):
        own, value, unit = {"bytes": int(row[1])}, row[2], row[3]
    elif row := _MISC_ROW.match(line.text):
        own, value, unit = {"operation": row[1]}, row[2], "us"
    elif row := _CUDA_ROW.match(line.text):
        # It prints GB, and divides by 2^30.
        own, value, unit = {"operation": row[1]}, row[2] or row[3], "s" if row[2] else "GiB/s"
    else:
        return None
    if launch.ranks is None:
        source.require_ranks(launch.line, launch.program)
    is_rate = unit.endswith("/s")
    reading = source.figure(
        line.number,
        Measure("bandwidth", unit, "higher") if is_rate else Measure("latency", unit, "lower"),
        float(value),
        benchmark=launch.program,
        params=launch.params | own,
        ranks=launch.ranks,
    )
    # Each pair of ranks prints a row, and these are the samples of one launch.
    return reading._replace(launch=str(launch.line))
