"""pgaswatch's own form: a result a line, as `bench --json` prints them and `export` writes them."""

import json
import re
from collections.abc import Iterator

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.readings import ORIGIN_TEXTS, Origin, Reading
from pgaswatch.client.importing.source import Line, Source

NAME = "results as JSON Lines"

_RECORD = re.compile(r'\{.*"(?:metric|samples)"\s*:')
_DATE = re.compile(r'"date"\s*:\s*"([^"]*)"')


def recognises(source: Source) -> bool:
    return source.has_line('"metric"', _RECORD) or source.has_line('"samples"', _RECORD)


def read(source: Source) -> Iterator[Reading]:
    cells = (Line(n, date[1]) for n, text in records(source) if (date := _DATE.search(text)))
    dates = Dates(source, cells)
    return (read_line(source, line, dates) for line in records(source))


def records(source: Source) -> Iterator[Line]:
    """A benchmark program also prints events, which are not results."""
    return source.lines(re.compile(r'\{(?!\s*"event"\s*:)'), exact=True)


def read_line(source: Source, line: Line, dates: Dates | None = None) -> Reading:
    try:
        fields = json.loads(line.text)
    except (ValueError, RecursionError):
        raise source.fault(line.number, "it is not JSON") from None
    said = {
        field: str(value) for field in (*ORIGIN_TEXTS, "date") if (value := fields.pop(field, None))
    }
    dates = dates or Dates(source)
    date = dates.read(line.number, said["date"]) if "date" in said else None
    origin = Origin(date=date, **{field: said.get(field) for field in ORIGIN_TEXTS})
    if "samples" in fields:
        # An export has these too, and both follow from the rest.
        fields.pop("value", None)
        fields.pop("run", None)
    return source.reading(line.number, origin, **fields)
