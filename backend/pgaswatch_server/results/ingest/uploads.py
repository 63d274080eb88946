"""An uploaded run, with its results as columns. A model for each would be slow to build."""

from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain
from operator import itemgetter
from typing import Annotated, Any, NamedTuple

from pydantic import FailFast, Field, TypeAdapter
from pydantic_core import from_json, to_json

from pgaswatch.documents.runs import (
    MAX_RESULTS,
    CommitHash,
    Document,
    Result,
    Run,
    RunHeader,
    Tally,
    series_key,
)
from pgaswatch_server.platform.core.json_bodies import parse

MAX_BATCH_RUNS = 10_000

# For each field of a result, its value in every result of the run.
Columns = dict[str, list[Any]]


def _column_validator(annotation: Any) -> TypeAdapter[list[Any]]:
    return TypeAdapter(Annotated[list[annotation], FailFast()])


_FIELDS = Result.model_fields
_VALIDATORS = {name: _column_validator(each.rebuild_annotation()) for name, each in _FIELDS.items()}
DEFAULTS = {
    name: each.get_default(call_default_factory=True)
    for name, each in _FIELDS.items()
    if not each.is_required()
}
# No other JSON value equals these defaults, whereas 1 equals True.
_EMPTY_BY_DEFAULT = {name for name, default in DEFAULTS.items() if default in (None, {})}
_NAME_FIELDS = ("benchmark", "variant", "params", "ranks", "nodes", "metric")

# The valid names and the digests of recent runs' series, by the names as JSON.
_cached_names: dict[bytes, tuple[Columns, list[bytes]]] = {}
_MOST_CACHED_BYTES = 2 * 2**20


class Terms(NamedTuple):
    """The query parameters of an upload."""

    any_direction: bool = False
    imported_runs: int | None = None


@dataclass(frozen=True)
class Upload:
    header: RunHeader
    results: Columns
    digests: list[bytes]
    """Of each result's series."""
    parsed: object = field(default=None, compare=False, repr=False)
    """Held so that it is freed with the upload, and not while the client waits."""
    place_in_body: str = field(default="", compare=False)
    """Goes before the name of a field that is at fault."""

    @classmethod
    def of(cls, run: Run, place_in_body: str = "") -> "Upload":
        header = RunHeader.model_construct(
            **{name: getattr(run, name) for name in RunHeader.model_fields}
        )
        results = {name: [getattr(result, name) for result in run.results] for name in _FIELDS}
        return cls(header, results, _digests(header, results), place_in_body=place_in_body)


class RunBatch(Document):
    runs: Annotated[list[Run], FailFast()] = Field(min_length=1, max_length=MAX_BATCH_RUNS)
    imported_runs: dict[CommitHash, Tally] = Field(
        default={}, description="The answer is 412 unless each commit has so many imported runs."
    )


class Batch(NamedTuple):
    uploads: list[Upload]
    imported_runs: dict[str, int]


def read_batch(body: bytes) -> Batch:
    batch = parse(RunBatch, body)
    uploads = [Upload.of(run, f"runs[{index}].") for index, run in enumerate(batch.runs)]
    return Batch(uploads, batch.imported_runs)


def read_upload(body: bytes) -> Upload:
    """A body that cannot be read as columns goes to the model of a run, which names its faults."""
    with suppress(ValueError, TypeError, KeyError):
        return read_columns(body)
    return Upload.of(parse(Run, body))


def read_columns(body: bytes) -> Upload:
    """Accepts nothing that the model of a run refuses, and gives the same values."""
    content = dict.copy(from_json(body))
    rows = content.pop("results")
    if not (isinstance(rows, list) and 0 < len(rows) <= MAX_RESULTS):
        raise ValueError("not a list of results")
    header = RunHeader.model_validate(content)
    given = _columns_of(rows)
    results = {name: [DEFAULTS[name]] * len(rows) for name in _FIELDS.keys() - given.keys()}
    names, digests = _names_and_digests(header, results | given)
    results |= names | {name: _valid(name, given[name]) for name in given.keys() - names.keys()}
    # The model's rules that relate two fields concern only these results.
    for row, status, samples in zip(rows, results["status"], results["samples"], strict=True):
        if status != "ok" or not samples:
            Result.model_validate(row)
    return Upload(header, results, digests, rows)


def _columns_of(rows: list[dict[str, Any]]) -> Columns:
    """Of each field that any result gives."""
    names = list(dict.keys(rows[0]))
    if len(names) > 1 and rows[0].keys() <= _FIELDS.keys() and set(map(len, rows)) == {len(names)}:
        # Quicker, when all results have the same fields.
        with suppress(KeyError):
            values = list(chain.from_iterable(map(itemgetter(*names), rows)))
            return {name: values[first :: len(names)] for first, name in enumerate(names)}
    # A missing field that has no default becomes None, which is invalid for each of them.
    defaults = {name: DEFAULTS.get(name) for name in set[str]().union(*map(dict.keys, rows))}
    if not defaults.keys() <= _FIELDS.keys():
        raise ValueError("a result has an unknown field")
    return {name: [row.get(name, default) for row in rows] for name, default in defaults.items()}


def _valid(name: str, values: list[Any]) -> list[Any]:
    if name in _EMPTY_BY_DEFAULT and values.count(DEFAULTS[name]) == len(values):
        return values
    return _VALIDATORS[name].validate_python(values)


def _names_and_digests(header: RunHeader, columns: Columns) -> tuple[Columns, list[bytes]]:
    """Cached, since most runs list the same series as an earlier one."""
    key = to_json([header.machine, header.config, *(columns[name] for name in _NAME_FIELDS)])
    if cached := _cached_names.get(key):
        return cached
    names = {name: _valid(name, columns[name]) for name in _NAME_FIELDS}
    digests = _digests(header, names)
    if len(set(digests)) < len(digests):
        raise ValueError("two results are of the same series")
    if len(key) <= _MOST_CACHED_BYTES:
        if len(key) + sum(map(len, list(_cached_names))) > _MOST_CACHED_BYTES:
            _cached_names.clear()
        _cached_names[key] = names, digests
    return names, digests


def _digests(header: RunHeader, results: Columns) -> list[bytes]:
    place = f"{header.machine}\0{header.config}\0"
    keys = map(series_key, *(results[name] for name in _NAME_FIELDS))
    return [sha256((place + key).encode()).digest() for key in keys]
