"""Commands that need the `server` extra. They replace this process with the backend's own."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.locations import data_folder

_data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where everything is kept.  [default: ~/.local/share/pgaswatch/server]",
)


@click.command()
@_data_option
@click.option("--workers", type=click.IntRange(1, 64), default=2, show_default=True)
@click.option("--port", type=click.IntRange(1, 65535), default=8742, show_default=True)
def up(data: Path | None, workers: int, port: int) -> None:
    """Start the database, broker, worker, API and dashboard, on loopback."""
    _exec_server("up", str(data or data_folder() / "server"), str(port), str(workers))


@click.command()
@_data_option
@click.argument("file", type=click.Path(dir_okay=False))
def backup(data: Path | None, file: str) -> None:
    """Write everything that the service has stored to FILE, while it runs or not.

    Without --data, PGASWATCH_DATABASE_URL names the database if it is set.
    """
    _exec_server("backup", file, *_folder_unless_a_database_is_named(data))


@click.command()
@_data_option
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
def restore(data: Path | None, file: str) -> None:
    """Fill a new data folder, or the empty database of PGASWATCH_DATABASE_URL, from FILE."""
    _exec_server("restore", file, *_folder_unless_a_database_is_named(data))


def _folder_unless_a_database_is_named(data: Path | None) -> list[str]:
    if data is None and os.environ.get("PGASWATCH_DATABASE_URL"):
        return []
    return [str(data or data_folder() / "server")]


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
def detect(file: str) -> None:
    """Find changes in histories, with no server.

    Each line of FILE is {"id": "a", "better": "lower", "samples": [[1.0, 1.1], [1.0], ...]},
    with one inner list a commit, oldest first.
    """
    _exec_server("detect", file)


def _exec_server(command: str, *arguments: str) -> None:
    if not all(find_spec(package) for package in ("celery", "fastapi", "scipy", "sqlalchemy")):
        raise PgaswatchError(
            f"`{command}` needs Python 3.11 or later, and: pip install 'pgaswatch[server]'"
        )
    words = [sys.executable, "-m", "pgaswatch_server", command, "--", *arguments]
    variables = {
        # Else a stray module in the current folder could shadow one of ours.
        "PYTHONSAFEPATH": "1",
        # The detector's matrices are so small that threads only slow it down.
        "OPENBLAS_NUM_THREADS": "1",
    }
    os.execve(sys.executable, words, {**os.environ, **variables})
