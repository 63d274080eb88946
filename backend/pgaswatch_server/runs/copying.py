"""Writes results in COPY's binary format. The driver's own packing took a third of an upload."""

from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from operator import itemgetter
from statistics import median
from struct import Struct

from pydantic_core import to_json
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
_details_of = itemgetter(*_DETAILS)
# PostgreSQL stores one batch while the next is packed. The driver sends at once only a large one.
_ROWS_A_BATCH = 400

# A row is its count of fields, and then each field's length in bytes and its content.
_HEADER, _TRAILER = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff\xff"
_FIELDS, _NULL = (10).to_bytes(2), b"\xff" * 4
_TIMINGS, _PLACE = Struct(">idid"), Struct(">iiiiiii?i?")
_FLOAT8 = 701


def copy_results(
    session: Session, run_id: int, series_ids: Sequence[int], results: Sequence[documents.Result]
) -> None:
    with (
        closing(session.connection().connection.cursor()) as cursor,
        cursor.copy(_STATEMENT) as copy,
    ):
        copy.write(_HEADER)
        for start in range(0, len(results), _ROWS_A_BATCH):
            batch = range(start, min(start + _ROWS_A_BATCH, len(results)))
            copy.write(b"".join([_row(run_id, series_ids[it], it, results[it]) for it in batch]))
        copy.write(_TRAILER)


def _row(run_id: int, series_id: int, position: int, result: documents.Result) -> bytes:
    samples, timings = result.samples, 2 * _NULL
    if result.status == "ok":
        ordered = sorted(samples)
        timings = _TIMINGS.pack(8, median(ordered), 8, best_half_mean(ordered, result.better))
    place = _PLACE.pack(
        4, series_id, 4, run_id, 4, position, 1, result.control, 1, result.oversubscribed
    )
    status = _sized(result.status.encode())
    return b"".join((_FIELDS, timings, place, status, _array(samples), _details(result)))


def _details(result: documents.Result) -> bytes:
    values = _details_of(vars(result))
    if result.message is None and not any(values):
        return _NULL
    given = {name: it for name, it in zip(_DETAILS, values, strict=True) if it or it == ""}
    return _sized(to_json(given))


def _sized(content: bytes) -> bytes:
    return len(content).to_bytes(4) + content


def _array(samples: list[float]) -> bytes:
    """One dimension, no nulls, the elements' type, count and first index; then the elements."""
    layout = _array_of(len(samples))
    elements: list[float] = [8] * (2 * len(samples))
    elements[1::2] = samples
    return layout.pack(layout.size - 4, 1, 0, _FLOAT8, len(samples), 1, *elements)


@lru_cache(maxsize=64)
def _array_of(length: int) -> Struct:
    return Struct(">iiiiii" + "id" * length)
