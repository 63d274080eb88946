"""HPGMG-FV's performance summary, or the one `Performance` line of versions before August 2015."""

import re
from collections.abc import Iterator

from pgaswatch.client.importing.log_tables import NUMBER
from pgaswatch.client.importing.readings import Measure, Reading
from pgaswatch.client.importing.source import Line, Source

NAME = "HPGMG-FV"

_BANNER = re.compile(r"\W*HPGMG-FV Benchmark")
_SUMMARY_TITLE = re.compile(r"=+ Performance Summary =")
_SUMMARY = re.compile(
    rf"h={NUMBER}\s+DOF=({NUMBER})\s+time=({NUMBER})\s+DOF/s=({NUMBER})"
    r"\s+MPI=(\d{1,9})\s+OMP=(\d{1,9})"
)
_TASKS = re.compile(r"(\d{1,9}) MPI Tasks of (\d{1,9}) threads")
_LEVEL = re.compile(r"attempting to create a +(\d{1,6})\^3 level")
_SOLVE_TIME = re.compile(rf"Total time in MGSolve +({NUMBER}) seconds")
_PERFORMANCE = re.compile(rf"Performance +({NUMBER}) DOF/s")
_WANTED = re.compile(r"h=|\d+ MPI|attempting|Total time in MGSolve|Performance +\d")
_TIME, _RATE = Measure("time", "s", "lower"), Measure("rate", "DOF/s", "higher")


def recognises(source: Source) -> bool:
    return (
        source.has_line("DOF/s", re.compile(f"{_SUMMARY.pattern}|{_PERFORMANCE.pattern}"))
        or source.has_line("HPGMG-FV", _BANNER)
        or source.has_line("Summary", _SUMMARY_TITLE)
    )


def read(source: Source) -> Iterator[Reading]:
    ranks: int | None = None
    params: dict[str, float] = {}
    figures: dict[Measure, float] = {}
    for line in source.lines(_WANTED):
        if summary := _SUMMARY.match(line.text):
            unknowns, time, rate, tasks, threads = map(float, summary.groups())
            own = {"dof": unknowns, "threads": threads}
            yield from _readings(source, line, {_TIME: time, _RATE: rate}, own, int(tasks))
        elif start := _TASKS.match(line.text):
            ranks, params, figures = int(start[1]), {"threads": int(start[2])}, {}
        elif level := _LEVEL.match(line.text):
            # The finest level is made first.
            params = {"dof": int(level[1]) ** 3} | params
        elif solve := _SOLVE_TIME.match(line.text):
            figures = {_TIME: float(solve[1])}
        elif performance := _PERFORMANCE.match(line.text):
            figures[_RATE] = float(performance[1])
            if ranks is None:
                source.require_ranks(line.number, "hpgmg-fv")
            yield from _readings(source, line, figures, params, ranks)
            figures = {}
        elif line.text.startswith("Perf") or "DOF" in line.text:
            source.warn(line.number, "this line is cut off or garbled; left out")


def _readings(
    source: Source,
    line: Line,
    figures: dict[Measure, float],
    params: dict[str, float],
    ranks: int | None,
) -> Iterator[Reading]:
    for measure, value in figures.items():
        yield source.figure(
            line.number, measure, value, benchmark="hpgmg-fv", params=params, ranks=ranks
        )
