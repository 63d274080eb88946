"""The report that ends each of the NAS Parallel Benchmarks: lines of `key = value`."""

import re
from collections.abc import Iterator

from pgaswatch.client.importing.log_tables import is_number
from pgaswatch.client.importing.readings import Measure, Reading
from pgaswatch.client.importing.source import Line, Source

NAME = "NAS Parallel Benchmarks"

_BANNER = re.compile(r"NAS Parallel Benchmarks?\b")
_SERIAL = re.compile(r"NAS Parallel.*(?:-SER\b|[Ss]erial)")
_TITLE = re.compile(r"([\w.-]+) +Benchmark Completed")
_FACT = re.compile(r"([A-Za-z][\w /]*?) *= *(\S.*)")
_WANTED = re.compile(r".*Completed|Class|Time in|Total|Mop/s|Verification")
_VERDICTS = ("SUCCESSFUL", "UNSUCCESSFUL", "NOT PERFORMED")
_MEASURES = {
    "Time in seconds": Measure("time", "s", "lower"),
    "Mop/s total": Measure("rate", "Mop/s", "higher"),
}


def recognises(source: Source) -> bool:
    return source.has_line("Completed", _TITLE) or source.has_line("NAS", _BANNER)


def read(source: Source) -> Iterator[Reading]:
    title: Line | None = None
    facts: dict[str, Line] = {}
    for line in source.lines(_WANTED):
        if start := _TITLE.match(line.text):
            _warn_if_open(source, title)
            title, facts = Line(line.number, start[1]), {}
        elif title and (fact := _FACT.match(line.text)):
            facts[fact[1]] = Line(line.number, fact[2])
            if fact[1] == "Verification" and fact[2] in _VERDICTS:
                yield from _readings(source, title.text, facts)
                title = None
    _warn_if_open(source, title)


def _warn_if_open(source: Source, title: Line | None) -> None:
    if title:
        source.warn(title.number, "this report is cut off before its verification; left out")


def _readings(source: Source, kernel: str, facts: dict[str, Line]) -> Iterator[Reading]:
    numbers = {key: float(line.text) for key, line in facts.items() if is_number(line.text)}
    params: dict[str, str | float] = {"class": facts["Class"].text} if "Class" in facts else {}
    if threads := numbers.get("Total threads"):
        params["threads"] = threads
    objection = "verification failed" if facts["Verification"].text == "UNSUCCESSFUL" else None
    benchmark, ranks = f"npb_{kernel.lower()}", int(numbers.get("Total processes", 0)) or None
    if not (ranks or threads or source.has_line("NAS", _SERIAL)):
        source.require_ranks(facts["Verification"].number, benchmark)
    for key, measure in _MEASURES.items():
        if key in numbers:
            yield source.figure(
                facts[key].number,
                measure,
                numbers[key],
                objection=objection,
                benchmark=benchmark,
                params=params,
                ranks=ranks,
            )
