"""Commands that need the `server` extra. `pgaswatch` runs them in place of itself."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click

from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch_server.hosting.cli import commands


@click.group(
    commands=[commands.migrate, commands.api, commands.worker, commands.scheduler, commands.check]
)
def cli() -> None:
    """The service's own commands."""


@cli.command()
@click.argument("data", type=Path)
@click.argument("port", type=int)
@click.argument("workers", default=2)
def up(data: Path, port: int, workers: int) -> None:
    """Run every part of the service until stopped."""
    from pgaswatch_server.alerts.notifications.channels import check_channel_settings
    from pgaswatch_server.hosting.embedded.service import serve

    check_channel_settings()
    serve(data, port, workers)


@cli.command()
@click.argument("file", type=Path)
@click.argument("data", type=Path, required=False)
def backup(file: Path, data: Path | None) -> None:
    """Write the database of DATA, or of PGASWATCH_DATABASE_URL, to FILE."""
    from pgaswatch_server.hosting.cli.backups import back_up

    if data and not (data.expanduser() / "postgres").is_dir():
        raise InputError(f"{data} is not a data folder")
    with _database(data) as url:
        back_up(url, file)


@cli.command()
@click.argument("file", type=Path)
@click.argument("data", type=Path, required=False)
def restore(file: Path, data: Path | None) -> None:
    """Fill the empty database of DATA, or of PGASWATCH_DATABASE_URL, from FILE."""
    from pgaswatch_server.hosting.cli import backups

    backups.require_backup(file)
    with _database(data) as url:
        backups.restore(url, file)


@contextmanager
def _database(data: Path | None) -> Iterator[str]:
    from sqlalchemy.exc import OperationalError

    from pgaswatch_server.hosting.embedded.temporary_database import database_in
    from pgaswatch_server.platform.core.settings import DatabaseSettings

    try:
        with (
            database_in(data) if data else nullcontext(DatabaseSettings.load().database_url) as url
        ):
            yield url
    except OperationalError as error:
        raise PgaswatchError(" ".join(str(error.orig).split())) from None


@cli.command()
@click.argument("file")
def detect(file: str) -> None:
    """Print the changes in a file of histories."""
    from pgaswatch_server.hosting.cli.detect_file import detect_in_file

    for line in detect_in_file(file):
        click.echo(line)


@cli.command()
def openapi() -> None:
    """Print the API's schema, from which the dashboard's types are generated."""
    from pgaswatch_server.hosting.api import define_api

    click.echo(json.dumps(define_api().openapi(), indent=2))
