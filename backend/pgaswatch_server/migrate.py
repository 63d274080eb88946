"""Brings a database to the current schema."""

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Engine

from pgaswatch.errors import PgaswatchError
from pgaswatch.locations import checkout_folder


def migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(checkout_folder("migrations")).replace("%", "%%"))
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise PgaswatchError(
                f"cannot migrate the database; was it written by a newer pgaswatch? ({error})"
            ) from error
