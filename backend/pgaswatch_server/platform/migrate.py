"""Brings a database to the current schema."""

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Engine
from sqlalchemy.orm import Session

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.locations import checkout_folder
from pgaswatch_server.platform.access.tokens import ADMIN_NAME, set_token
from pgaswatch_server.platform.core.database import connect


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


def prepare_database(database_url: str, admin_token: str) -> None:
    engine = connect(database_url)
    migrate(engine)
    with Session(engine) as session, session.begin():
        set_token(session, ADMIN_NAME, admin_token)
    engine.dispose()
