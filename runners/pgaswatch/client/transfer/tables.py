"""Writes a query's results as CSV, JSON Lines or Parquet, a page at a time."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from types import SimpleNamespace
from typing import Any, BinaryIO

import numpy as np
from pydantic_core import to_json

from pgaswatch.documents.result_tables import ResultTable
from pgaswatch.documents.runs import StoredResult, label_hash
from pgaswatch.system.extras import requiring_extra
from pgaswatch.system.text.spreadsheets import guard

_COLUMNS = [
    *("commit", "date", "branch", "machine", "config", "benchmark", "variant", "params"),
    *("ranks", "nodes", "metric", "value", "unit", "better", "status", "message", "samples"),
    *("phases", "levels", "counts", "message_sizes", "check", "control", "oversubscribed", "run"),
    *("denied", "disturbed", "commit_name"),
]


def write_json_lines(tables: Iterable[ResultTable], output: BinaryIO) -> None:
    names = [name for name in StoredResult.model_fields if name != "commit_name"]
    for table in map(_by_label, tables):
        output.writelines(to_json({key: row[key] for key in names}) + b"\n" for row in table.rows())


def write_csv(tables: Iterable[ResultTable], output: BinaryIO) -> None:
    output.write(_cells(_COLUMNS) + b"\r\n")
    for table in map(_by_label, tables):
        rows = zip(*_stretches(table), strict=True)
        output.write(b"\r\n".join(map(b",".join, rows)) + b"\r\n")


def _stretches(table: ResultTable) -> Iterator[list[bytes]]:
    """Each row's text for some columns. Cells that rows share are written once."""
    for part, group in groupby(_COLUMNS, table.part_with):
        names = list(group)
        if part:
            texts = [_cells([_cell(each[name]) for name in names]) for each in part.distinct]
            yield np.array(texts, object)[part.of_row].tolist()
        elif names == ["value"]:
            yield to_json(table.value_list())[1:-1].replace(b"null", b"").split(b",")
        else:
            lists = to_json(table.sample_lists())[1:-1].replace(b"],[", b']"\n"[')
            yield (b'"%s"' % lists).replace(b'"[]"', b"").split(b"\n")


def write_parquet(tables: Iterable[ResultTable], output: BinaryIO) -> None:
    with requiring_extra("data", "Parquet"):
        import pyarrow as pa
        import pyarrow.parquet as pq

    types: dict[str, pa.DataType] = {
        "date": pa.timestamp("us", "UTC"),
        **dict.fromkeys(("value", "denied"), pa.float64()),
        "samples": pa.list_(pa.float64()),
        **dict.fromkeys(("ranks", "nodes"), pa.int32()),
        **dict.fromkeys(("control", "oversubscribed", "disturbed"), pa.bool_()),
    }
    schema = pa.schema([(column, types.get(column, pa.string())) for column in _COLUMNS])
    shared: Any = [name for name in _COLUMNS if name not in ("value", "samples")]
    with pq.ParquetWriter(output, schema, use_dictionary=shared) as writer:
        for table in map(_by_label, tables):
            columns: dict[str, Any] = {
                name: pa.array([_as_text(each[name]) for each in part.distinct])
                .cast(schema.field(name).type)
                .take(part.of_row)
                for part in table.parts
                for name in part.distinct[0]
            }
            columns["value"] = pa.array(table.values, from_pandas=True)
            bounds = pa.array(table.bounds, pa.int32())
            columns["samples"] = pa.ListArray.from_arrays(bounds, pa.array(table.samples))
            writer.write_table(pa.table(columns, schema=schema))


def _by_label(table: ResultTable) -> ResultTable:
    """An invented hash means nothing to a reader, and an import makes it again from the label."""
    for run in table.parts[0].distinct:
        if (name := run["commit_name"]) and run["commit"] == _hash_of_label(name):
            run["commit"] = name
    return table


def _as_text(value: Any) -> Any:
    return (json.dumps(value) if value else "{}") if type(value) is dict else value


def _cells(values: list[Any]) -> bytes:
    # The writer returns what `write` does. It would quote a row of one empty cell.
    line: str = _WRITER.writerow([*values, ""])
    return line.removesuffix(",\r\n").encode()


def _cell(value: object) -> object:
    if type(value) is str:
        return _guarded(value)
    if type(value) is dict:
        return _encode(value) if value else ""
    return value


_hash_of_label, _guarded = lru_cache(maxsize=1_000)(label_hash), lru_cache(maxsize=10_000)(guard)
_WRITER = csv.writer(SimpleNamespace(write=str))
_encode = json.JSONEncoder(ensure_ascii=False).encode

WRITERS: dict[str, Callable[[Iterable[ResultTable], BinaryIO], None]] = {
    "csv": write_csv,
    "jsonl": write_json_lines,
    "parquet": write_parquet,
}
