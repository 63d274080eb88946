"""A file to read, and what the user said of it. Only JSON is ever held in memory whole."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from pgaswatch.client.importing.readings import (
    NO_ORIGIN,
    Measure,
    Origin,
    Reading,
    RunFacts,
    Template,
)
from pgaswatch.client.importing.warnings import Warnings
from pgaswatch.documents.runs import MAX_SAMPLE, Better, Result
from pgaswatch.errors import InputError
from pgaswatch.system.text.decoding import Encoding
from pgaswatch.system.text.validation import first_error

DateOrder = Literal["dmy", "mdy", "ymd"]

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_LABELS = re.compile(
    r"""\n(?=[ \d\[])
    (?:\d{4}-\d\d-\d\dT[\d:.]+Z\ )?        # a CI service's time stamp
    (?:\ *\d+:(?:\ |(?=\n|\Z))             # srun --label
    |\[[\w@.-]+,\d+\]<std(?:out|err)>:     # mpiexec --tag-output
    |\[\d+\]\ )?                           # mpiexec -prepend-rank
    """,
    re.VERBOSE,
)
_JSON_OBJECT = re.compile(r"^[ \t]*(?=\{)", re.MULTILINE)
_MOST_TEMPLATES, _LONGEST_CACHED = 50_000, 600
# For all sources, since a folder's files have the same series.
_templates: dict[str, Template] = {}


class ReadingError(InputError):
    def __init__(self, message: str, cause: str, line: int | None = None) -> None:
        super().__init__(message)
        self.cause, self.line = cause, line


class NoResultError(ReadingError):
    """No result could be read from the file."""


@dataclass(frozen=True)
class Hints:
    """The user's options. Each applies only where the file does not say."""

    defaults: Mapping[str, str | int] = field(default_factory=dict)
    """Fields of a result."""
    better: Better | None = None
    decimal: Literal[".", ","] | None = None
    dates: DateOrder | None = None
    encoding: str | None = None
    fields: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Where JSON of the user's own shape has each field."""
    has_commit: bool = False


class Line(NamedTuple):
    number: int
    text: str


def fault_in(name: str, line: int | None, cause: str) -> ReadingError:
    return ReadingError(f"{place_in(name, line)}: {cause}", cause, line)


def place_in(name: str, line: int | None) -> str:
    return f"{name}, line {line}" if line else name


@dataclass
class Source:
    name: str
    content: str | Iterable[str]
    """The text, or blocks of whole lines that can be iterated many times."""
    hints: Hints = field(default_factory=Hints)
    warnings: Warnings = field(default_factory=Warnings)
    on_read: Callable[[int], None] | None = None
    """Is told how many characters a reader has come through."""
    encoding: Encoding = field(default_factory=Encoding)
    run_facts: dict[Origin, RunFacts] = field(default_factory=dict)
    _unfinished_line: int | None = None

    def blocks(self) -> Iterable[str]:
        return [self.content] if isinstance(self.content, str) else self.content

    @cached_property
    def head(self) -> str:
        return next(iter(self.blocks()), "")

    def numbered_blocks(self) -> Iterator[tuple[int, str]]:
        """Each with the number of its first line."""
        number, characters = 1, 0
        for block in self.blocks():
            following = number + block.count("\n")
            if not block.endswith("\n"):
                self._unfinished_line = following
            yield number, block
            number, characters = following, characters + len(block)
            if self.on_read:
                self.on_read(characters)

    def last_line(self) -> int:
        filled = (item for item in self.numbered_blocks() if item[1].strip())
        return max((number + block.rstrip().count("\n") for number, block in filled), default=1)

    def is_unfinished(self, line: int) -> bool:
        """No line end follows it, so its writer may have been stopped in the middle."""
        return line == self._unfinished_line

    def lines(self, start: re.Pattern[str], *, exact: bool = False) -> Iterator[Line]:
        """The lines that begin so, stripped and without what launchers and terminals add."""
        matches = start.match
        for first, block in self.numbered_blocks():
            for number, text in enumerate(_plain_lines(block, exact), first):
                if matches(text):
                    yield Line(number, text)

    def has_line(self, word: str, start: re.Pattern[str]) -> bool:
        """Such a line must hold `word`, for which a large log is much quicker to search."""
        blocks = (block for block in self.blocks() if word in block)
        lines = (line for block in blocks for line in _plain_lines(block) if word in line)
        return any(map(start.match, lines))

    def has_text(self, word: str, pattern: re.Pattern[str]) -> bool:
        return any(word in block and pattern.search(block) for block in self.blocks())

    def json_value(self, before: re.Pattern[str] = _JSON_OBJECT) -> Any:
        """By default, the first object that starts a line. A banner may stand around it."""
        text = "".join(self.blocks())
        start = before.search(text)
        if start is None:
            raise self.fault(None, "it holds no JSON object")
        try:
            found, end = json.JSONDecoder().raw_decode(text, start.end())
        except json.JSONDecodeError as error:
            is_cut = "\n" not in text[error.pos :].strip()
            cause = "the JSON is cut off or broken" if is_cut else "the JSON is broken"
            raise self.fault(error.lineno, f"{cause} ({error.msg})") from None
        except (RecursionError, ValueError):
            raise self.fault(None, "the JSON is nested too deeply, or a number too long") from None
        if second := before.search(text[end:]):
            line = text.count("\n", 0, end + second.end()) + 1
            self.warn(line, "more JSON begins here, and is left out; give it a file of its own")
        return found

    def template(self, line: int | None, fields: Mapping[str, Any]) -> Template:
        """A field that is None is left to the hints, and then to the result's default."""
        key = repr((fields, self.hints.defaults))
        if (template := _templates.get(key)) is None:
            template = Template.of(self._validated(line, {**fields, "samples": [0.0]}))
            if len(_templates) >= _MOST_TEMPLATES:
                _templates.clear()
            if len(key) <= _LONGEST_CACHED:
                _templates[key] = template
        return template

    def samples(self, line: int | None, template: Template, values: Any) -> list[float]:
        """Validates them. One plain number, the usual case, needs no model."""
        is_single = type(values) is list and len(values) == 1 and type(values[0]) is float
        if is_single and 0 <= values[0] <= MAX_SAMPLE:
            return [values[0]]
        if values is None and template.status != "ok":
            return []
        return self._validated(line, {**json.loads(template.json), "samples": values}).samples

    def reading(self, line: int | None, origin: Origin = NO_ORIGIN, /, **fields: Any) -> Reading:
        values = fields.pop("samples", None)
        template = self.template(line, fields)
        return Reading(template, self.samples(line, template, values), line, origin)

    def figure(
        self,
        line: int | None,
        measure: Measure,
        value: float,
        origin: Origin = NO_ORIGIN,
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

    def require_ranks(self, line: int | None, benchmark: str) -> None:
        """For a file that does not give them. A guess would put different scales in one series."""
        if "ranks" not in self.hints.defaults:
            cause = f"nothing says how many ranks ran {benchmark!r}. Say so with --ranks"
            raise self.fault(line, cause)

    def fault(self, line: int | None, cause: str) -> ReadingError:
        return fault_in(self.name, line, cause)

    def warn(self, line: int | None, cause: str) -> None:
        self.warnings.add(place_in(self.name, line), cause)

    def warn_once(self, line: int | None, cause: str) -> None:
        self.warnings.add(place_in(self.name, line), cause, once=True)

    def _validated(self, line: int | None, fields: Mapping[str, Any]) -> Result:
        given = {name: value for name, value in fields.items() if value is not None}
        try:
            return Result.model_validate({**self.hints.defaults, **given})
        except ValidationError as error:
            whose = "" if line else f"{given.get('benchmark')!r}: "
            raise self.fault(line, whose + first_error(error)) from None


def _plain_lines(block: str, exact: bool = False) -> Iterator[str]:
    """A log that was copied from a web page has no-break spaces, which `exact` keeps."""
    if not exact:
        block = block.replace("\u00a0", " ")
    # A pattern that begins with a line end is found much sooner than one that begins with ^.
    return map(str.strip, _LABELS.sub("\n", "\n" + _COLOUR.sub("", block))[1:].split("\n"))
