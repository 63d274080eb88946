"""Dates as people write them. One file has one order of day and month."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timezone
from functools import cached_property

from dateutil import parser

from pgaswatch.importing.source import Line, Source

_YEAR_LAST = re.compile(r"(\d{1,2})([/.-])(\d{1,2})\2\d{2,4}\b", re.ASCII)
_EPOCH_SECONDS = re.compile(r"\d{9,10}(?:\.\d+)?", re.ASCII)
# They share no part of a date, so a text that parses alike with both names all three.
_FILLERS = (datetime(2000, 1, 1, tzinfo=timezone.utc), datetime(2004, 3, 3, tzinfo=timezone.utc))


def parse_date(text: str, *, day_first: bool = False) -> datetime | None:
    """In UTC, which is also taken for a time without a zone."""
    if _EPOCH_SECONDS.fullmatch(text):
        return datetime.fromtimestamp(float(text), timezone.utc)
    day_first = day_first and _YEAR_LAST.match(text) is not None
    with suppress(ValueError, ArithmeticError), warnings.catch_warnings():
        warnings.simplefilter("ignore", parser.UnknownTimezoneWarning)
        first, second = (
            parser.parse(text, default=filler, dayfirst=day_first) for filler in _FILLERS
        )
        if first == second and 1970 <= first.year < 9000:
            return first.replace(tzinfo=first.tzinfo or timezone.utc).astimezone(timezone.utc)
    return None


@dataclass
class Dates:
    source: Source
    cells: Iterable[Line] = ()
    """All the file's dates. They are read only if one may begin with the day or the month."""

    @cached_property
    def day_first(self) -> bool:
        if self.source.hints.dates:
            return self.source.hints.dates == "dmy"
        doubtful = None
        for cell in self.cells:
            if parts := _YEAR_LAST.match(cell.text):
                first, second = int(parts[1]), int(parts[3])
                if first > 12 or second > 12 or parts[2] == ".":
                    return second <= 12
                if first != second:
                    doubtful = doubtful or cell
        if doubtful:
            raise self.source.fault(
                doubtful.number,
                f"does {doubtful.text!r} start with the day or the month? "
                "Say so with --dates dmy or --dates mdy",
            )
        return False

    def read(self, line: int, text: str) -> datetime:
        parts = _YEAR_LAST.match(text)
        if parts and int(parts[3 if self.day_first else 1]) > 12:
            first = "day" if self.day_first else "month"
            raise self.source.fault(line, f"{text!r} is no date in a file with the {first} first")
        if date := parse_date(text, day_first=parts is not None and self.day_first):
            return date
        raise self.source.fault(line, f"{text!r} is not a date, such as 2026-05-04")
