"""A backup is one file in pg_dump's custom format. It is consistent while uploads go on."""

import os
import subprocess
from pathlib import Path

from sqlalchemy import inspect, make_url

from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.system.disk import replacing
from pgaswatch_server.hosting.embedded.postgres import client_program
from pgaswatch_server.platform.core.database import connect
from pgaswatch_server.platform.migrate import migrate

_SIGNATURE = b"PGDMP"


def back_up(database_url: str, file: Path) -> None:
    # It holds the webhooks' secrets.
    with replacing(file, mode=0o600) as dump:
        _run("pg_dump", database_url, "--format=custom", "--compress=1", f"--file={dump.name}")


def require_backup(file: Path) -> None:
    with file.open("rb") as opened:
        if opened.read(len(_SIGNATURE)) != _SIGNATURE:
            raise InputError(f"{file} is not a file that `pgaswatch backup` wrote")


def restore(database_url: str, file: Path) -> None:
    """Restores in one transaction, and only into an empty database."""
    engine = connect(database_url)
    try:
        if inspect(engine).get_table_names():
            raise InputError("the database is not empty; restore into a new one, or a new folder")
        options = ["--single-transaction", "--no-owner", "--no-privileges"]
        _run("pg_restore", database_url, *options, str(file.absolute()))
        migrate(engine)
    finally:
        engine.dispose()


def _run(program: str, database_url: str, *arguments: str) -> None:
    engine = connect(database_url)
    with engine.connect() as connection:
        version = (connection.dialect.server_version_info or [0])[0]
    engine.dispose()
    url = make_url(database_url).set(drivername="postgresql")
    # Every user of the machine can read a command line.
    visible = url._replace(password=None).render_as_string()
    answer = subprocess.run(
        [client_program(program, int(version)), f"--dbname={visible}", *arguments],
        env={**os.environ, **({"PGPASSWORD": url.password} if url.password else {})},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if answer.returncode:
        raise PgaswatchError(" ".join(answer.stderr.split()))
