"""Writes results in COPY's binary format. The driver's own packing took a third of an upload."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from pydantic_core import to_json
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch.statistics.model.summaries import summarise
from pgaswatch_server.platform.models.runs import Result
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.ingest.uploads import DEFAULTS, Columns, Upload

_STATEMENT = (
    "COPY results (run_id, series_id, position, control, oversubscribed, disturbed, status, value,"
    " excess, samples, details) FROM STDIN (FORMAT BINARY)"
)
_HAVE_COLUMNS = {column.name for table in (Result, Series) for column in table.__table__.columns}
_DETAILS = [name for name in documents.Result.model_fields if name not in _HAVE_COLUMNS]
_FLAGS = ("control", "oversubscribed", "disturbed")
_WRITTEN = (*_FLAGS, "status", "samples", *_DETAILS)
# PostgreSQL stores one batch while the next is packed.
_ROWS_A_BATCH = 500

# A row is its count of fields, and then each field's length in bytes and its content.
_HEADER, _TRAILER = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff\xff"
_FIELDS, _NULL = (11).to_bytes(2), b"\xff" * 4
_FLOAT8 = 701


@contextmanager
def copying_results(
    session: Session, runs: Mapping[int, Upload], series_ids: list[int]
) -> Iterator[None]:
    """PostgreSQL stores them while the block runs, so the block must not use the session."""
    columns: Columns = {
        name: list(chain.from_iterable(upload.results[name] for upload in runs.values()))
        for name in _WRITTEN
    }
    columns["series_id"] = series_ids
    columns["run_id"] = [run_id for run_id, upload in runs.items() for _ in upload.digests]
    columns["position"] = [at for upload in runs.values() for at in range(len(upload.digests))]
    with (
        closing(session.connection().connection.cursor()) as cursor,
        cursor.copy(_STATEMENT) as copy,
    ):
        copy.write(_HEADER)
        for positions in _batches(columns):
            copy.write(_rows({name: _at(positions, column) for name, column in columns.items()}))
        copy.write(_TRAILER)
        yield


def _batches(results: Columns) -> Iterator[list[int]]:
    """Groups the positions of results whose binary rows have the same layout."""
    alike: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
    layouts = zip(results["status"], map(len, results["samples"]), strict=True)
    for position, layout in enumerate(layouts):
        alike[layout].append(position)
        if len(alike[layout]) == _ROWS_A_BATCH:
            yield alike.pop(layout)
    yield from alike.values()


def _at(positions: list[int], column: list[Any]) -> list[Any]:
    span = column[positions[0] : positions[-1] + 1]
    return span if len(span) == len(positions) else list(map(column.__getitem__, positions))


def _rows(batch: Columns) -> bytes:
    count, status = len(batch["status"]), batch["status"][0]

    def constant(content: bytes) -> np.ndarray:
        return np.frombuffer(content * count, np.uint8).reshape(count, -1)

    def fields(values: ArrayLike, kind: str) -> np.ndarray:
        contents = np.asarray(values, kind)
        sized = np.empty(contents.shape, [("length", ">i4"), ("content", kind)])
        sized["length"], sized["content"] = contents.itemsize, contents
        return sized.view(np.uint8).reshape(count, -1)

    samples = np.fromiter(chain.from_iterable(batch["samples"]), float).reshape(count, -1)
    timings = [constant(_NULL + _sized(bytes(8)))]
    if status == "ok":
        timings = [fields(each, ">f8") for each in summarise(samples)]
    columns = [
        constant(_FIELDS),
        *(fields(batch[name], ">i4") for name in ("run_id", "series_id", "position")),
        *(fields(batch[name], "?") for name in _FLAGS),
        constant(_sized(status.encode())),
        *timings,
        constant(_array_header(samples.shape[1])),
        fields(samples, ">f8"),
    ]
    if not (details := _details(batch)):
        return np.hstack([*columns, constant(_NULL)]).tobytes()
    rows = zip(np.hstack(columns), details, strict=True)
    return b"".join([row.tobytes() + own for row, own in rows])


def _array_header(length: int) -> bytes:
    """A binary array header: size, one dimension, no nulls, element type, count, first index."""
    return np.array([20 + 12 * length, 1, 0, _FLOAT8, length, 1], ">i4").tobytes()


def _details(batch: Columns) -> list[bytes]:
    """Each result's field `details`. Empty if no result has any."""
    given: list[dict[str, object]] = []
    for name in _DETAILS:
        column, default = batch[name], DEFAULTS[name]
        if column.count(default) < len(column):
            given = given or [{} for _ in column]
            for own, value in zip(given, column, strict=True):
                if value != default:
                    own[name] = value
    return [_sized(to_json(own)) if own else _NULL for own in given]


def _sized(content: bytes) -> bytes:
    return len(content).to_bytes(4) + content
