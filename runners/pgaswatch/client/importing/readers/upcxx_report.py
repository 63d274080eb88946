"""The `report.out` of UPC++'s `bench/` programs: a call of `emit` for each measurement."""

import ast
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.directions import direction
from pgaswatch.client.importing.readings import Measure, Origin, Reading
from pgaswatch.client.importing.source import Line, Source

NAME = "UPC++'s bench reports"

_EMIT = re.compile(r'emit\(\["')
_OPENED = "# Opened for append at "
_WANTED = re.compile(rf"emit\(|{_OPENED}")
_MEASURES = {"bw": Measure("bandwidth", "B/s", "higher"), "secs": Measure("time", "s", "lower")}


def recognises(source: Source) -> bool:
    return source.has_line("emit([", _EMIT)


def read(source: Source) -> Iterator[Reading]:
    opened: datetime | None = None
    for line in source.lines(_WANTED):
        if line.text.startswith(_OPENED):
            opened = Dates(source).read_if_clear(line.number, line.text.removeprefix(_OPENED))
        elif call := _parse(line.text):
            yield from _readings(source, line, Origin(date=opened), *call)
        else:
            source.warn(line.number, "this row is cut off or garbled; left out")


def _parse(text: str) -> tuple[dict[str, float], dict[str, Any]] | None:
    """The measured values and the settings. UPC++ runs the file as Python; this only parses it."""
    try:
        call = ast.parse(text, mode="eval").body
        if not isinstance(call, ast.Call):
            return None
        settings = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
        measured = {name: float(settings.pop(name)) for name in ast.literal_eval(call.args[0])}
    except (SyntaxError, ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return None
    return measured, settings


def _readings(
    source: Source, line: Line, origin: Origin, measured: dict[str, float], params: dict[str, Any]
) -> Iterator[Reading]:
    benchmark, ranks = f"upcxx_{params.pop('app', 'bench')}", params.pop("ranks", None)
    if ranks is None:
        source.require_ranks(line.number, benchmark)
    elif ranks in (-1, 0):
        # A serial program, such as alloc_burn, never starts the runtime.
        ranks = 1
    for name, value in measured.items():
        if source.keeps(line.number, name, value):
            measure = _MEASURES.get(name) or Measure(
                name, "", direction(source, line.number, "", name)
            )
            yield source.figure(
                line.number, measure, value, origin, benchmark=benchmark, params=params, ranks=ranks
            )
