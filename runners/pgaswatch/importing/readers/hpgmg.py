"""HPGMG-FV's performance summary: a line for each of the problem sizes that it solved."""

import re
from collections.abc import Iterator

from pgaswatch.importing.log_tables import NUMBER
from pgaswatch.importing.source import Measure, Reading, Source

NAME = "HPGMG-FV"

_BANNER = re.compile(r"\W*HPGMG-FV Benchmark|=+ Performance Summary =")
_SUMMARY = re.compile(
    rf"h={NUMBER}\s+DOF=({NUMBER})\s+time=({NUMBER})\s+DOF/s=({NUMBER})"
    r"\s+MPI=(\d{1,9})\s+OMP=(\d{1,9})"
)
_TIME, _RATE = Measure("time", "s", "lower"), Measure("rate", "DOF/s", "higher")


def recognises(source: Source) -> bool:
    return source.has(_BANNER) or source.has(_SUMMARY)


def read(source: Source) -> Iterator[Reading]:
    for line in source.log_lines:
        if summary := _SUMMARY.match(line.text):
            unknowns, time, rate, ranks, threads = map(float, summary.groups())
            params = {"dof": unknowns, "threads": threads}
            for measure, value in ((_TIME, time), (_RATE, rate)):
                yield source.figure(
                    line.number,
                    measure,
                    value,
                    benchmark="hpgmg-fv",
                    params=params,
                    ranks=int(ranks),
                )
        elif line.text.startswith("h=") and source.is_unfinished(line):
            source.warn(line.number, "the file ends in the middle of this line; left out")
