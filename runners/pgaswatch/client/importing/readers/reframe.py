"""ReFrame's JSON report, with `perfvalues` (4.7 and later) or `perfvars` (before)."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from pgaswatch.client.importing.dates import Dates
from pgaswatch.client.importing.directions import direction, guess_direction
from pgaswatch.client.importing.documents import parse_document
from pgaswatch.client.importing.readings import Measure, Origin, Reading
from pgaswatch.client.importing.source import Source
from pgaswatch.documents.runs import Better
from pgaswatch.system.text.validation import first_error

NAME = "ReFrame JSON report"

_START = re.compile(r'^\s*(?:\{\s*)?"session_info"\s*:\s*\{', re.MULTILINE)
_FIELDS = ("value", "reference", "thres_lower", "thres_upper", "unit")


class Variable(BaseModel):
    name: str
    value: float | None = None
    unit: str | None = None
    thres_lower: float | None = None
    thres_upper: float | None = None

    def measure(self, source: Source, line: int | None) -> Measure:
        unit = self.unit or ""
        better = guess_direction(unit) or self._guarded_direction()
        return Measure(self.name, unit, better or direction(source, line, unit, self.name))

    def _guarded_direction(self) -> Better | None:
        """A test that bounds only one side shows which side it fears."""
        if (self.thres_lower is None) == (self.thres_upper is None):
            return None
        return "lower" if self.thres_lower is None else "higher"


class _Case(BaseModel):
    name: str
    display_name: str | None = None
    system: str | None = None
    partition: str | None = None
    environ: str | None = None
    environment: str | None = None
    num_tasks: int | None = None
    job_nodelist: list[str] | None = None
    nodelist: list[str] | None = None
    fail_phase: str | None = None
    fail_reason: str | None = None
    perfvars: list[Variable] | None = None
    perfvalues: dict[str, list[Any]] | None = None

    def variables(self) -> list[Variable]:
        return self.perfvars or [
            Variable(name=key.split(":", 2)[-1], **dict(zip(_FIELDS, values, strict=False)))
            for key, values in (self.perfvalues or {}).items()
        ]


class _Run(BaseModel):
    testcases: list[_Case]


class _Session(BaseModel):
    time_start: str = ""


class _Report(BaseModel):
    session_info: _Session
    runs: list[_Run]


def recognises(source: Source) -> bool:
    return source.has_text('"session_info"', _START)


def read(source: Source) -> Iterator[Reading]:
    report = parse_document(source, _Report)
    date = Dates(source).read_if_clear(None, report.session_info.time_start)
    for case in (case for run in report.runs for case in run.testcases):
        name = case.display_name or case.name
        try:
            declared = case.variables()
        except ValidationError as error:
            raise source.fault(None, f"{name!r}: {first_error(error)}") from None
        variables = [figure for figure in declared if figure.value is not None]
        if case.fail_phase and not variables:
            source.warn(None, f"{name!r} failed in its {case.fail_phase} phase: {case.fail_reason}")
        elif empty := [figure.name for figure in declared if figure.value is None]:
            source.warn(None, f"{name!r} has no value for {', '.join(empty)}; left out")
        machine = ":".join(filter(None, (case.system, case.partition)))
        # Zero or less asks ReFrame to choose.
        ranks = max(case.num_tasks or 0, 0) or None
        if variables and ranks is None:
            source.require_ranks(None, name)
        for variable in variables:
            if not source.keeps(None, f"{name!r}: {variable.name}", variable.value or 0):
                continue
            yield source.figure(
                None,
                variable.measure(source, None),
                variable.value or 0.0,
                Origin(date=date, machine=machine or None),
                benchmark=name,
                variant=case.environ or case.environment,
                ranks=ranks,
                nodes=len(case.job_nodelist or case.nodelist or []) or None,
            )
