"""Gathers readings into runs. The same content always gives the same ids."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from uuid import UUID, uuid5

from pgaswatch.client.importing.readings import Origin, Reading, RunFacts
from pgaswatch.documents.runs import MAX_RESULTS, Commit, Result, Run

DEFAULT_MACHINE = "imported"
_IMPORTED_RUNS = UUID("6f0c1c0e-5d0b-4f6e-9a55-0d2f6f3b7c41")
# Half of what the server takes in one request.
_MOST_BYTES_A_RUN, _BYTES_A_SAMPLE = 32 * 2**20, 24
_ANY_RESULT = Result(benchmark="any", metric="any", unit="", better="lower", samples=[0])


def place_of(origin: Origin, given: Origin) -> tuple[str, str]:
    """The machine and config."""
    machine = given.machine or origin.machine or DEFAULT_MACHINE
    return machine, given.config or origin.config or "default"


def run_header(project: str, origin: Origin, commit: Commit, facts: RunFacts) -> dict[str, Any]:
    """A validated run, less its id, context and results."""
    machine, config = place_of(origin, origin)
    run = Run(
        id=_IMPORTED_RUNS,
        project=project,
        machine=machine,
        config=config,
        branch=origin.branch,
        commit=commit,
        started_at=facts.started_at or origin.date or commit.committed_at,
        environment=dict(facts.environment),
        results=[_ANY_RESULT],
    )
    return run.model_dump(mode="json", exclude={"id", "context", "results"}, exclude_defaults=True)


def run_document(header: dict[str, Any], readings: Iterable[Reading], **fields: object) -> bytes:
    results = ",".join(map(Reading.result_json, readings))
    return f'{json.dumps(header | fields)[:-1]},"results":[{results}]}}'.encode()


def split_into_runs(readings: Iterable[Reading]) -> Iterator[list[Reading]]:
    """A series' second result is a second launch. A launch that is too large is sent in parts."""
    launches: list[list[Reading]] = []
    repeats: Counter[str] = Counter()
    for reading in readings:
        launch = repeats[reading.template.series]
        repeats[reading.template.series] = launch + 1
        if launch == len(launches):
            launches.append([])
        launches[launch].append(reading)
    for members in launches:
        start = size = 0
        for index, reading in enumerate(members):
            if index - start == MAX_RESULTS or size > _MOST_BYTES_A_RUN:
                yield members[start:index]
                start, size = index, 0
            size += len(reading.template.json) + _BYTES_A_SAMPLE * len(reading.samples)
        yield members[start:]


def run_id(project: str, origin: Origin, launch: int, readings: Sequence[Reading]) -> UUID:
    """Neither the file's name nor its order of rows counts. Stored runs have these ids."""
    content = sorted(
        (reading.template.series, reading.template.status, sorted(reading.samples))
        for reading in readings
    )
    return uuid5(_IMPORTED_RUNS, json.dumps([project, origin, launch, content], default=str))


def content_digest(readings: Iterable[Reading]) -> str:
    """Of all that a file has at one origin, in any order. Unlike an id, it covers the units."""
    digest = hashlib.sha256()
    for text in sorted(map(Reading.result_json, readings)):
        digest.update(text.encode())
    return digest.hexdigest()[:32]
