"""HPC Challenge's hpccoutf.txt, to which each launch appends a summary of `key=value` lines."""

import re
from collections.abc import Iterator
from datetime import datetime

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.log_tables import is_number
from pgaswatch.client.importing.readings import Measure, Origin, Reading
from pgaswatch.client.importing.source import Line, Source
from pgaswatch.documents.runs import Better

NAME = "HPC Challenge"

_START = re.compile(r"This is the DARPA/DOE HPC Challenge|Begin of Summary section")
_CLOCK = re.compile(r"Current time \((\d+)\)")
_FACT = re.compile(r"(\w+)=(\S*)$")
_WANTED = re.compile(r"This is|End of|Begin of|Current time|\w+=")
# The key of a figure, its unit, which way is better, and the key of its problem size.
_FIGURES: list[tuple[str, str, Better, str]] = [
    (r"HPL_Tflops", "Tflop/s", "higher", "HPL_N"),
    (r"\w+DGEMM_Gflops", "Gflop/s", "higher", "DGEMM_N"),
    (r"PTRANS_GBs", "GB/s", "higher", "PTRANS_n"),
    (r"MPIRandomAccess_LCG_GUPs", "GUP/s", "higher", "MPIRandomAccess_LCG_N"),
    (r"MPIRandomAccess_GUPs", "GUP/s", "higher", "MPIRandomAccess_N"),
    (r"\w+RandomAccess_LCG_GUPs", "GUP/s", "higher", "RandomAccess_LCG_N"),
    (r"\w+RandomAccess_GUPs", "GUP/s", "higher", "RandomAccess_N"),
    (r"(?:Star|Single)STREAM_\w+", "GB/s", "higher", "STREAM_VectorSize"),
    (r"MPIFFT_Gflops", "Gflop/s", "higher", "MPIFFT_N"),
    (r"\w+FFT_Gflops", "Gflop/s", "higher", "FFT_N"),
    (r"\w+Latency_usec", "us", "lower", ""),
    (r"\w+Bandwidth_GBytes", "GB/s", "higher", ""),
]


def recognises(source: Source) -> bool:
    return source.has_line("DARPA", _START) or source.has_line("Summary", _START)


def read(source: Source) -> Iterator[Reading]:
    is_running = False
    started: datetime | None = None
    facts: dict[str, Line] = {}
    for line in source.lines(_WANTED):
        if line.text.startswith(("This is the DARPA", "End of Summary")):
            yield from _readings(source, facts, started)
            is_running, started, facts = line.text.startswith("This"), None, {}
        elif line.text.startswith("Begin of Summary"):
            is_running, facts = True, {}
        elif is_running and (clock := _CLOCK.match(line.text)):
            started = started or Dates(source).read_if_clear(line.number, clock[1])
        elif (
            is_running
            and (fact := _FACT.match(line.text))
            and not source.is_unfinished(line.number)
        ):
            facts[fact[1]] = Line(line.number, fact[2])
    if is_running:
        source.warn(source.last_line(), "the file ends before the end of a launch's summary")
        yield from _readings(source, facts, started)


def _readings(source: Source, facts: dict[str, Line], date: datetime | None) -> Iterator[Reading]:
    # A test that was not run leaves -1 or 0.
    numbers = {key: float(line.text) for key, line in facts.items() if is_number(line.text)}
    objection = "hpcc reported Success=0" if numbers.get("Success") == 0 else None
    for key, value in numbers.items():
        figure = next((figure for figure in _FIGURES if re.fullmatch(figure[0], key)), None)
        if figure is None or not value:
            continue
        _, unit, better, size = figure
        if size and size not in numbers:
            source.warn(facts[key].number, f"{key} has no {size}; left out")
            continue
        if (ranks := _ranks(key, numbers)) is None:
            source.require_ranks(facts[key].number, key)
        yield source.figure(
            facts[key].number,
            Measure(key, unit, better),
            value,
            Origin(date=date),
            objection=objection,
            benchmark="hpcc",
            params={"n": numbers[size]} if size else {},
            ranks=ranks,
        )


def _ranks(key: str, numbers: dict[str, float]) -> int | None:
    """HPL and PTRANS run on a process grid, and the FFT on a count that it can factor."""
    test = key.partition("_")[0]
    grid = numbers.get(f"{test}_nprow", 0) * numbers.get(f"{test}_npcol", 0)
    return int(grid or numbers.get(f"{test}_Procs") or numbers.get("CommWorldProcs", 0)) or None
