"""Alembic's entry point. `pgaswatch up` passes a connection; the `alembic` command does not."""

import os

from alembic import context
from sqlalchemy import Connection

from pgaswatch_server.platform.core.database import connect, is_in_the_database
from pgaswatch_server.platform.models.tables import metadata


def run_migrations(connection: Connection) -> None:
    context.configure(
        connection=connection, target_metadata=metadata, include_object=is_in_the_database
    )
    with context.begin_transaction():
        context.run_migrations()


if "connection" in context.config.attributes:
    run_migrations(context.config.attributes["connection"])
else:
    with connect(os.environ["PGASWATCH_DATABASE_URL"]).begin() as own_connection:
        run_migrations(own_connection)
