"""Writes results in COPY's binary format. The driver's own packing took a third of an upload."""

import json
from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from statistics import median
from struct import Struct

from sqlalchemy.orm import Session

from pgaswatch import documents
from pgaswatch_server.runs.models import Result
from pgaswatch_server.series.models import Series
from pgaswatch_server.statistics.launches import best_half_mean

_STATEMENT = (
    "COPY results (value, estimate, series_id, run_id, position, control, oversubscribed, status,"
    " samples, details) FROM STDIN (FORMAT BINARY)"
)
_HAVE_COLUMNS = {column.name for table in (Result, Series) for column in table.__table__.columns}
_DETAILS = [name for name in documents.Result.model_fields if name not in _HAVE_COLUMNS]

# A row is its count of fields, and then each field's length in bytes and its content.
_HEADER, _TRAILER = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff\xff"
_FIELDS, _NULL = (10).to_bytes(2), b"\xff" * 4
_TIMINGS, _PLACE = Struct(">idid"), Struct(">iiiiiii?i?")
_FLOAT8 = 701


def copy_results(
    session: Session, run_id: int, series_ids: Sequence[int], results: Sequence[documents.Result]
) -> None:
    rows = [_HEADER]
    for position, (series_id, result) in enumerate(zip(series_ids, results, strict=True)):
        fields, samples = vars(result), result.samples
        details = {name: fields[name] for name in _DETAILS if fields[name] or fields[name] == ""}
        rows += (
            _FIELDS,
            _TIMINGS.pack(8, median(samples), 8, best_half_mean(samples, result.better))
            if result.status == "ok"
            else 2 * _NULL,
            _PLACE.pack(
                4, series_id, 4, run_id, 4, position, 1, result.control, 1, result.oversubscribed
            ),
            _sized(result.status.encode()),
            _sized(_array(samples)),
            _sized(json.dumps(details, separators=(",", ":")).encode()) if details else _NULL,
        )
    with (
        closing(session.connection().connection.cursor()) as cursor,
        cursor.copy(_STATEMENT) as copy,
    ):
        copy.write(b"".join([*rows, _TRAILER]))


def _sized(content: bytes) -> bytes:
    return len(content).to_bytes(4) + content


def _array(samples: list[float]) -> bytes:
    """One dimension, no nulls, the elements' type, count and first index; then the elements."""
    elements: list[float] = [8] * (2 * len(samples))
    elements[1::2] = samples
    return _array_of(len(samples)).pack(1, 0, _FLOAT8, len(samples), 1, *elements)


@lru_cache(maxsize=64)
def _array_of(length: int) -> Struct:
    return Struct(">iiiii" + "id" * length)
