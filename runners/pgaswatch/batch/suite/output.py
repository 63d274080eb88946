"""Reads what a benchmark program printed, among whatever its runtime and launcher did."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from pgaswatch.documents.runs import Result

# Not anchored: a launcher may put a label before each line.
_RECORD_START = re.compile(r'\{\s*"(benchmark|event)"\s*:')


class Host(BaseModel):
    name: str
    cores: list[str]
    """For each of its ranks, those that it may use, such as "0-3,8"."""
    shares_cores: bool = False
    """Whether some of its ranks have fewer physical cores between them than they are."""


class _Event(BaseModel):
    event: Literal["libraries", "placement", "begin", "end", "heap"]
    variant: str = ""
    paths: list[Path] = []
    hosts: list[Host] = []
    megabytes: int = 0


@dataclass
class Output:
    results: list[Result] = field(default_factory=list)
    libraries: list[Path] | None = None
    hosts: list[Host] = field(default_factory=list)
    begun: list[str] = field(default_factory=list)
    ended: list[str] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)
    """The first unusable record of each variant that printed one."""
    heap_needs: dict[str, int] = field(default_factory=dict)
    """In megabytes, for each variant that found the shared heap too small."""
    other_lines: list[str] = field(default_factory=list)
    """Lines that are not the suite's."""


def parse_output(text: str) -> Output:
    output = Output()
    seen: set[str] = set()
    for line in text.split("\n"):
        start = _RECORD_START.search(line)
        if start is None:
            if line.strip():
                output.other_lines.append(line)
            continue
        record = line[start.start() :]
        try:
            if start[1] == "event":
                _note_event(output, _Event.model_validate_json(record))
                continue
            result = Result.model_validate_json(record)
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join([*map(str, first["loc"][:1]), first["msg"]])
            _note_fault(output, f"printed an invalid record ({cause})", line)
            continue
        if result.series_key() in seen:
            _note_fault(output, f"printed {result.metric} {result.params} twice", line)
        else:
            seen.add(result.series_key())
            output.results.append(result)
    return output


def _note_event(output: Output, event: _Event) -> None:
    if event.event == "libraries":
        output.libraries = event.paths
    elif event.event == "placement":
        output.hosts = event.hosts
    elif event.event == "heap":
        output.heap_needs[event.variant] = event.megabytes
    else:
        (output.begun if event.event == "begin" else output.ended).append(event.variant)


def _note_fault(output: Output, fault: str, line: str) -> None:
    output.other_lines.append(line)
    if output.begun:
        output.faults.setdefault(output.begun[-1], fault)
