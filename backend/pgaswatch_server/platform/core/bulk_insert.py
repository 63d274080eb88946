"""Inserts many rows by one statement. The driver takes longer over a parameter than PostgreSQL."""

from collections.abc import Mapping, Sequence

from pydantic_core import to_json
from sqlalchemy import JSON, Text, cast, func, literal, literal_column, select
from sqlalchemy.dialects.postgresql import Insert, insert

from pgaswatch_server.platform.core.database import Base


def insert_rows(model: type[Base], rows: Sequence[Mapping[str, object]]) -> Insert:
    """In their order. There must be one, and all must have the same keys."""
    names, document = [*rows[0]], cast(literal(to_json(rows).decode(), Text), JSON)
    records = func.json_populate_recordset(literal_column(f"NULL::{model.__tablename__}"), document)
    return insert(model).from_select(names, select(records.table_valued(*names)))
