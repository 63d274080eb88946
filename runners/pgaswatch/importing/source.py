"""A file to read, what the user said of it, and what a reader finds in it."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from pgaswatch.documents import Better, Result
from pgaswatch.errors import InputError
from pgaswatch.text.validation import first_error

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_LABELS = re.compile(
    r"""^(?:\d{4}-\d\d-\d\dT[\d:.]+Z\ )?   # a CI service's time stamp
    (?:\ *\d+:(?:\ |$)                     # srun --label
    |\[[\w@.-]+,\d+\]<std(?:out|err)>:     # mpiexec --tag-output
    |\[\d+\]\ )?                           # mpiexec -prepend-rank
    """,
    re.VERBOSE,
)
_JSON_START = re.compile(r"^[ \t]*\{", re.MULTILINE)


class ReadingError(InputError):
    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message)
        self.cause = cause


@dataclass(frozen=True)
class Hints:
    """The user's options. Each applies only where the file does not say."""

    defaults: Mapping[str, str | int] = field(default_factory=dict)
    """Fields of a result."""
    better: Better | None = None
    decimal: Literal[".", ","] | None = None
    dates: Literal["dmy", "mdy"] | None = None


@dataclass(frozen=True)
class Origin:
    """What was measured, where and when, as far as is known."""

    commit: str | None = None
    date: datetime | None = None
    machine: str | None = None
    config: str | None = None
    branch: str | None = None


ORIGIN_TEXTS = ("commit", "machine", "config", "branch")


@dataclass(frozen=True)
class Reading:
    result: Result
    line: int | None
    origin: Origin


class RunFacts(NamedTuple):
    """What a file says of the runs at one origin, beyond their results."""

    started_at: datetime | None = None
    environment: Mapping[str, Any] = {}


class Measure(NamedTuple):
    metric: str
    unit: str
    better: Better


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Source:
    name: str
    text: str
    hints: Hints = field(default_factory=Hints)
    warnings: list[str] = field(default_factory=list)
    run_facts: dict[Origin, RunFacts] = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[Line]:
        """Stripped, and without what launchers and terminals add."""
        plain = _COLOUR.sub("", self.text).split("\n")
        return [Line(n, _LABELS.sub("", text).strip()) for n, text in enumerate(plain, start=1)]

    @cached_property
    def log_lines(self) -> list[Line]:
        """A log that was copied from a web page or a mail has no-break spaces."""
        return [Line(line.number, line.text.replace("\u00a0", " ")) for line in self.lines]

    def has(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.match(line.text) for line in self.log_lines)

    def is_unfinished(self, line: Line) -> bool:
        """No line end follows it, so its writer may have been stopped in the middle."""
        return line.number == len(self.lines)

    def json_object(self) -> dict[str, Any]:
        """The first one that starts a line. A banner may stand before and after it."""
        start = _JSON_START.search(self.text)
        if start is None:
            raise self.fault(None, "it holds no JSON object")
        try:
            found: dict[str, Any] = json.JSONDecoder().raw_decode(self.text, start.end() - 1)[0]
        except json.JSONDecodeError as error:
            is_cut = "\n" not in self.text[error.pos :].strip()
            cause = "the JSON is cut off or broken" if is_cut else "the JSON is broken"
            raise self.fault(error.lineno, f"{cause} ({error.msg})") from None
        except (RecursionError, ValueError):
            raise self.fault(None, "the JSON is nested too deeply, or a number too long") from None
        return found

    def reading(self, line: int | None, origin: Origin | None = None, /, **fields: Any) -> Reading:
        """A field that is None is left to the hints, and then to the result's default."""
        given = {name: value for name, value in fields.items() if value is not None}
        try:
            result = Result.model_validate({**self.hints.defaults, **given})
        except ValidationError as error:
            whose = "" if line else f"{given.get('benchmark')!r}: "
            raise self.fault(line, whose + first_error(error)) from None
        return Reading(result, line, origin or Origin())

    def figure(
        self,
        line: int | None,
        measure: Measure,
        value: float,
        origin: Origin | None = None,
        *,
        objection: str | None = None,
        **fields: Any,
    ) -> Reading:
        """One number. An `objection` is its tool's message that verification failed."""
        outcome = {"status": "wrong", "message": objection} if objection else {"samples": [value]}
        return self.reading(line, origin, **measure._asdict(), **outcome, **fields)

    def keeps(self, line: int | None, what: str, value: float) -> bool:
        """Tools also record energies and residuals, and a bad one must not lose the file."""
        if not (is_storable := 0 <= value < math.inf):
            self.warn(line, f"{what} is {value:g}, not a finite number of 0 or more; left out")
        return is_storable

    def fault(self, line: int | None, cause: str) -> ReadingError:
        return ReadingError(self._located(line, cause), cause)

    def warn(self, line: int | None, cause: str) -> None:
        self.warnings.append(self._located(line, cause))

    def _located(self, line: int | None, cause: str) -> str:
        return f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}"
