"""Gathers a file's readings into runs. The same content always gives the same ids."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import astuple, replace
from uuid import UUID, uuid5

from pydantic import ValidationError

from pgaswatch.documents import Commit, Result, Run
from pgaswatch.errors import InputError
from pgaswatch.importing.source import Origin, Reading, RunFacts, Source
from pgaswatch.text.validation import first_error

DEFAULT_MACHINE = "imported"
_IMPORTED_RUNS = UUID("6f0c1c0e-5d0b-4f6e-9a55-0d2f6f3b7c41")


def gather_runs(
    source: Source,
    readings: Iterable[Reading],
    project: str,
    given: Origin,
    commit_of: Callable[[Origin], Commit],
) -> list[Run]:
    """What the user has `given` goes before what the file says."""
    overrides = {name: value for name, value in vars(given).items() if value is not None}
    launches: dict[tuple[Origin, int], list[Reading]] = defaultdict(list)
    repeats: Counter[tuple[Origin, str]] = Counter()
    for reading in readings:
        origin = replace(reading.origin, **overrides)
        if origin.commit is None and origin.date is None:
            advice = "name it with --commit, or give a --date"
            raise source.fault(reading.line, f"nothing says which commit was measured; {advice}")
        series = (origin, reading.result.series_key())
        launches[origin, repeats[series]].append(reading)
        repeats[series] += 1

    runs = []
    for (origin, launch), members in launches.items():
        results = [reading.result for reading in members]
        facts = source.run_facts.get(members[0].origin, RunFacts())
        try:
            commit = commit_of(origin)
            runs.append(
                Run(
                    id=_run_id(project, origin, launch, results),
                    project=project,
                    machine=origin.machine or DEFAULT_MACHINE,
                    config=origin.config or "default",
                    branch=origin.branch,
                    commit=commit,
                    started_at=facts.started_at or origin.date or commit.committed_at,
                    environment=dict(facts.environment),
                    context={"imported_from": source.name.encode(errors="replace").decode()},
                    results=results,
                )
            )
        except ValidationError as error:
            raise source.fault(members[0].line, first_error(error)) from None
        except InputError as error:
            raise source.fault(members[0].line, str(error)) from None
    return runs


def _run_id(project: str, origin: Origin, launch: int, results: list[Result]) -> UUID:
    """Neither the file's name nor its order of rows counts, nor fields that later releases add."""
    content = sorted(
        (result.series_key(), result.status, sorted(result.samples)) for result in results
    )
    return uuid5(
        _IMPORTED_RUNS, json.dumps([project, astuple(origin), launch, content], default=str)
    )
