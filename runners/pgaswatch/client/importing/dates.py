"""Dates as people write them. What could be read in two ways is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from functools import cached_property
from typing import get_args

from dateutil import parser

from pgaswatch.client.importing.source import DateOrder, Line, Source

_ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)
_EPOCH_SECONDS = re.compile(r"\d{10}(?:\.\d+)?", re.ASCII)
_ISO = re.compile(r"20\d\d-\d\d-\d\d(?:[T ][\d:.+-]+)?", re.ASCII)
_EPOCH_MILLISECONDS = re.compile(r"\d{13}", re.ASCII)
# A spreadsheet's days, from 1982 on. Any other number is a date in some order, or none.
_SERIAL = re.compile(r"[3-9]\d{4}(?:[.,]\d+)?", re.ASCII)
_DAY_ZERO = datetime(1899, 12, 30, tzinfo=timezone.utc)
_YEAR_FIRST = re.compile(r"(?<![\d:/.+-])(?:\d{4}[-/. ]\d\d?[-/. ]\d|\d{8})", re.ASCII)
_MONTH_NAME = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_THREE_NUMBERS = re.compile(
    r"(?<![\d:])(?:(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)|(\d\d)(\d\d)(\d\d))(?![\d:])",
    re.ASCII,
)
# dateutil would take GMT+2 as two hours west, as POSIX does.
_NAME_BEFORE_OFFSET = re.compile(r"(:\d\d(?:\.\d+)?\s*(?:[AP]M\s*)?)(?:GMT|UTC)\s*(?=[+-]\d)")
# Names of several zones, such as CST, IST and BST, are left out.
_ZONE_HOURS = {
    "PST": -8,
    "PDT": -7,
    "MST": -7,
    "MDT": -6,
    "CDT": -5,
    "EST": -5,
    "EDT": -4,
    "WET": 0,
    "WEST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "JST": 9,
    "KST": 9,
    "AEST": 10,
    "AEDT": 11,
}
# They share no part of a date, so a text that parses alike with both names all three.
_FILLERS = (datetime(2000, 1, 1, tzinfo=timezone.utc), datetime(2004, 3, 3, tzinfo=timezone.utc))
# A time without a zone is taken as UTC, and a local time is up to this much ahead of that.
_EASTERNMOST_ZONE = timedelta(hours=14)


class DateError(Exception):
    """Its message says what to do about it."""


def parse_date(text: str, orders: Iterable[DateOrder] = ()) -> datetime:
    """In UTC, which is also taken for a time without a zone. By default, any order may apply."""
    possible = _readings(text)
    if not possible:
        raise DateError(f"{text!r} is not a date, such as 2026-05-04")
    wanted = list(orders) or _ORDERS
    fitting = {order: date for order, date in possible.items() if order in wanted}
    if not fitting:
        raise DateError(f"{text!r} is no date in the order {' or '.join(wanted)}")
    if len(set(fitting.values())) > 1:
        parts = [{"d": "the day", "m": "the month", "y": "the year"}[own[0]] for own in fitting]
        options = " or ".join(f"--dates {order}" for order in fitting)
        raise DateError(f"does {text!r} start with {' or '.join(parts)}? Say so with {options}")
    return next(iter(fitting.values()))


def is_in_the_future(date: datetime) -> bool:
    return date > datetime.now(timezone.utc) + _EASTERNMOST_ZONE


def _readings(text: str) -> dict[DateOrder, datetime]:
    """The date under each order that gives one."""
    found: dict[DateOrder, datetime | None]
    if _EPOCH_SECONDS.fullmatch(text):
        found = dict.fromkeys(_ORDERS, datetime.fromtimestamp(float(text), timezone.utc))
    elif _ISO.fullmatch(text) and (date := _from_iso(text)):
        found = dict.fromkeys(_ORDERS, date)
    elif _EPOCH_MILLISECONDS.fullmatch(text):
        found = dict.fromkeys(_ORDERS, datetime.fromtimestamp(int(text) / 1e3, timezone.utc))
    elif _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        found = dict.fromkeys(_ORDERS, _DAY_ZERO + timedelta(seconds=seconds))
    elif _MONTH_NAME.search(text):
        found = {order: _parsed(text, year_first=order == "ymd") for order in _ORDERS}
    elif _YEAR_FIRST.search(text):
        found = dict.fromkeys(_ORDERS, _parsed(text))
    elif numbers := _THREE_NUMBERS.search(text):
        found = {order: _in_order(numbers, order) for order in _ORDERS}
        if "." in numbers[0] and found["dmy"]:
            # Nobody who puts the month first writes dots.
            del found["mdy"]
    else:
        found = {}
    return {order: date for order, date in found.items() if date}


def _from_iso(text: str) -> datetime | None:
    """A hundred times quicker than dateutil, for a folder with a date in each file."""
    with suppress(ValueError):
        date = datetime.fromisoformat(text)
        return date.replace(tzinfo=date.tzinfo or timezone.utc).astimezone(timezone.utc)
    return None


def _in_order(numbers: re.Match[str], order: DateOrder) -> datetime | None:
    parts = dict(zip(order, filter(None, numbers.groups()), strict=True))
    with suppress(ValueError):
        form = "%Y %m %d" if len(parts["y"]) == 4 else "%y %m %d"
        day = datetime.strptime("{y} {m} {d} +0000".format(**parts), f"{form} %z")
        text = numbers.string
        return _parsed(f"{text[: numbers.start()]}{day:%Y-%m-%d}{text[numbers.end() :]}")
    return None


def _parsed(text: str, *, year_first: bool = False) -> datetime | None:
    def seconds_east(name: str | None, offset: int | None) -> int:
        if offset is not None or name is None:
            return offset or 0
        if name not in _ZONE_HOURS:
            advice = "write its offset, such as -06:00"
            raise DateError(f"which time zone is {name!r} in {text!r}? Please {advice}")
        return _ZONE_HOURS[name] * 3600

    plain = _NAME_BEFORE_OFFSET.sub(r"\1", text)
    with suppress(ValueError, ArithmeticError):
        first, second = (
            parser.parse(plain, default=filler, yearfirst=year_first, tzinfos=seconds_east)
            for filler in _FILLERS
        )
        if first == second and 1970 <= first.year < 9000:
            return first.astimezone(timezone.utc)
    return None


@dataclass
class Dates:
    """One file has one order of day, month and year."""

    source: Source
    cells: Iterable[Line] = ()
    """All the file's dates. They are read only if one depends on the order."""
    usual: DateOrder | None = None
    """The order in which the file's tool writes them."""

    @cached_property
    def _orders(self) -> list[DateOrder]:
        """Those that fit every date. A date that fits none of them is refused when it is read."""
        if self.source.hints.dates:
            return [self.source.hints.dates]
        orders = list(_ORDERS)
        for text in dict.fromkeys(cell.text for cell in self.cells):
            with suppress(DateError):
                possible = _readings(text)
                orders = [order for order in orders if order in possible] or orders
            if len(orders) == 1:
                break
        return [self.usual] if self.usual in orders else orders

    def read(self, line: int | None, text: str) -> datetime:
        try:
            return self._parse(text)
        except DateError as error:
            raise self.source.fault(line, str(error)) from None

    def read_if_clear(self, line: int | None, text: str | None) -> datetime | None:
        """For a tool's time stamp, which --commit or --date can stand in for."""
        try:
            return self._parse(text) if text else None
        except DateError as error:
            self.source.warn(line, f"its date is left out: {error}")
            return None

    def _parse(self, text: str) -> datetime:
        return parse_date(text, () if _YEAR_FIRST.match(text) else self._orders)
