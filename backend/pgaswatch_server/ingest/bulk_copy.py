"""Writes results in COPY's binary format. The driver's own packing took a third of an upload."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from operator import itemgetter

import numpy as np
from numpy.typing import ArrayLike
from pydantic_core import to_json
from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch.experiments.estimates import mean_of_first_half
from pgaswatch_server.models.runs import Result
from pgaswatch_server.models.series import Series

_STATEMENT = (
    "COPY results (run_id, series_id, position, control, oversubscribed, disturbed, status, value,"
    " estimate, samples, details) FROM STDIN (FORMAT BINARY)"
)
_HAVE_COLUMNS = {column.name for table in (Result, Series) for column in table.__table__.columns}
_DETAILS = [name for name in documents.Result.model_fields if name not in _HAVE_COLUMNS]
_details_of = itemgetter(*_DETAILS)
# PostgreSQL stores one batch while the next is packed.
_ROWS_A_BATCH = 500

# A row is its count of fields, and then each field's length in bytes and its content.
_HEADER, _TRAILER = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff\xff"
_FIELDS, _NULL = (11).to_bytes(2), b"\xff" * 4
_FLOAT8 = 701


def copy_results(
    session: Session, run_id: int, series_ids: Sequence[int], results: Sequence[documents.Result]
) -> None:
    with (
        closing(session.connection().connection.cursor()) as cursor,
        cursor.copy(_STATEMENT) as copy,
    ):
        copy.write(_HEADER)
        for positions in _batches(results):
            ids, batch = (
                [series_ids[position] for position in positions],
                [results[position] for position in positions],
            )
            copy.write(_rows(run_id, ids, positions, batch))
        copy.write(_TRAILER)


def _batches(results: Sequence[documents.Result]) -> Iterator[list[int]]:
    """Groups the positions of results whose binary rows have the same layout."""
    alike = defaultdict(list)
    for position, result in enumerate(results):
        alike[result.status, len(result.samples)].append(position)
    for positions in alike.values():
        for start in range(0, len(positions), _ROWS_A_BATCH):
            yield positions[start : start + _ROWS_A_BATCH]


def _rows(
    run_id: int, series_ids: list[int], positions: list[int], batch: list[documents.Result]
) -> bytes:
    def constant(content: bytes) -> np.ndarray:
        return np.broadcast_to(np.frombuffer(content, np.uint8), (len(batch), len(content)))

    def fields(values: ArrayLike, kind: str) -> np.ndarray:
        sized = np.empty(np.shape(values), [("length", ">i4"), ("content", kind)])
        sized["length"], sized["content"] = np.dtype(kind).itemsize, values
        return sized.view(np.uint8).reshape(len(batch), -1)

    status, samples = batch[0].status, np.array([result.samples for result in batch], float)
    timings = [constant(2 * _NULL)]
    if status == "ok":
        ordered, is_rate = np.sort(samples).T, [result.better == "higher" for result in batch]
        estimates = mean_of_first_half(list(np.where(is_rate, ordered[::-1], ordered)))
        timings = [fields(np.median(samples, axis=1), ">f8"), fields(estimates, ">f8")]
    columns = [
        constant(_FIELDS + _sized(run_id.to_bytes(4))),
        fields(series_ids, ">i4"),
        fields(positions, ">i4"),
        fields([result.control for result in batch], "?"),
        fields([result.oversubscribed for result in batch], "?"),
        fields([result.disturbed for result in batch], "?"),
        constant(_sized(status.encode())),
        *timings,
        constant(_array_header(samples.shape[1])),
        fields(samples, ">f8"),
    ]
    return b"".join(
        [
            row.tobytes() + _details(result)
            for row, result in zip(np.hstack(columns), batch, strict=True)
        ]
    )


def _array_header(length: int) -> bytes:
    """A binary array header: size, one dimension, no nulls, element type, count, first index."""
    return np.array([20 + 12 * length, 1, 0, _FLOAT8, length, 1], ">i4").tobytes()


def _details(result: documents.Result) -> bytes:
    values = _details_of(vars(result))
    if result.message is None and result.denied is None and not any(values):
        return _NULL
    given = {
        name: value
        for name, value in zip(_DETAILS, values, strict=True)
        if value or value in ("", 0)
    }
    return _sized(to_json(given))


def _sized(content: bytes) -> bytes:
    return len(content).to_bytes(4) + content
