"""Writes a query's results as CSV, JSON Lines or Parquet, a page at a time."""

import csv
import io
import json
from collections.abc import Callable, Iterable
from itertools import islice
from typing import BinaryIO

from pgaswatch.documents.runs import StoredResult, label_hash
from pgaswatch.system.extras import requiring_extra
from pgaswatch.system.text.spreadsheets import guard

_COLUMNS = [
    *("commit", "date", "branch", "machine", "config", "benchmark", "variant", "params"),
    *("ranks", "nodes", "metric", "value", "unit", "better", "status", "message", "samples"),
    *("phases", "levels", "counts", "message_sizes", "check", "control", "oversubscribed", "run"),
    *("denied", "disturbed", "commit_name"),
]
_ROWS_A_GROUP = 50_000


def write_json_lines(results: Iterable[StoredResult], output: BinaryIO) -> None:
    for result in map(_by_label, results):
        output.write(result.model_dump_json(exclude={"commit_name"}).encode() + b"\n")


def write_csv(results: Iterable[StoredResult], output: BinaryIO) -> None:
    text = io.TextIOWrapper(output, encoding="utf-8", newline="")
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for result in map(_by_label, results):
        row = result.model_dump(mode="json")
        writer.writerow(_cell(row[column]) for column in _COLUMNS)
    text.detach()


def write_parquet(results: Iterable[StoredResult], output: BinaryIO) -> None:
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
    rows = (
        {
            name: json.dumps(value) if isinstance(value, dict) else value
            for name, value in (result.model_dump() | {"run": str(result.run)}).items()
        }
        for result in map(_by_label, results)
    )
    with pq.ParquetWriter(output, schema) as writer:
        while group := list(islice(rows, _ROWS_A_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _by_label(result: StoredResult) -> StoredResult:
    """An invented hash means nothing to a reader, and an import makes it again from the label."""
    if result.commit_name and result.commit == label_hash(result.commit_name):
        return result.model_copy(update={"commit": result.commit_name})
    return result


def _cell(value: object) -> object:
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False) if value else ""
    return guard(value) if isinstance(value, str) else value


WRITERS: dict[str, Callable[[Iterable[StoredResult], BinaryIO], None]] = {
    "csv": write_csv,
    "jsonl": write_json_lines,
    "parquet": write_parquet,
}
