"""The connection to PostgreSQL, and the base class of its tables."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, ClassVar

import psycopg
from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    DateTime,
    Double,
    Engine,
    Integer,
    MetaData,
    Row,
    Select,
    Text,
    any_,
    create_engine,
    event,
    literal,
    make_url,
)
from sqlalchemy.orm import DeclarativeBase, Session
from sqlalchemy.schema import SchemaItem


class Base(DeclarativeBase):
    # Predictable names let a migration refer to a constraint.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        float: Double,
        datetime: DateTime(timezone=True),
    }


UNENFORCED = {"is_enforced": False}


def is_in_the_database(item: SchemaItem, *_: object) -> bool:
    """For Alembic's comparison of the models with the database."""
    return bool(item.info.get("is_enforced", True))


CONNECTIONS = 20
# JIT compilation and parallel workers cost more than they save on these queries. Only a custom plan
# uses a hash table to look values up in a long array parameter.
_OPTIONS = (
    "-c timezone=UTC -c jit=off -c max_parallel_workers_per_gather=0 -c work_mem=32MB"
    " -c plan_cache_mode=force_custom_plan"
)


def connect(database_url: str, lock_timeout: str | None = None) -> Engine:
    options = f"{_OPTIONS} -c lock_timeout={lock_timeout}" if lock_timeout else _OPTIONS
    return create_engine(
        make_url(database_url).set(drivername="postgresql+psycopg"),
        pool_size=CONNECTIONS,
        pool_use_lifo=True,
        pool_pre_ping=True,
        # An error is logged, and a parameter may be a secret.
        hide_parameters=True,
        connect_args={"connect_timeout": 5, "options": options},
    )


def any_of(ids: Iterable[int], *, large: bool = False) -> ColumnElement[Any]:
    """For `column == any_of(ids)`. Unlike `in_`, it takes one parameter for any number of ids."""
    return any_(literal(list(ids), ARRAY(BigInteger if large else Integer)))


def as_dicts(session: Session, query: "Select[*tuple[Any, ...]]") -> list[dict[str, Any]]:
    """For plain columns. Several times quicker than the session's own rows and their mappings."""
    result = session.connection().execute(query)
    names = list(result.keys())
    return [dict(zip(names, row, strict=True)) for row in result.all()]


def binary_row(session: Session, query: "Select[*tuple[Any, ...]]") -> "Row[*tuple[Any, ...]]":
    """For megabytes of `bytea`, which PostgreSQL would otherwise send in hexadecimal."""

    def in_binary(_connection: object, cursor: psycopg.Cursor, *_: object) -> None:
        cursor.format = psycopg.pq.Format.BINARY

    connection = session.connection()
    event.listen(connection, "before_cursor_execute", in_binary, once=True)
    return connection.execute(query).one()
