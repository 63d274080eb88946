"""Commands that need the `server` extra. `pgaswatch` hands over to this module for them."""

import json
from pathlib import Path

import click

from pgaswatch.cli.exit_status import run_command


@click.group()
def cli() -> None:
    """The service's own commands."""


@cli.command()
@click.argument("data", type=Path)
@click.argument("port", type=int)
def up(data: Path, port: int) -> None:
    """Run every part of the service until stopped."""
    from pgaswatch_server.embedded.service import serve

    serve(data, port)


@cli.command()
@click.argument("file")
def detect(file: str) -> None:
    """Print the changes in a file of histories."""
    from pgaswatch_server.detect_file import detect_in_file

    for line in detect_in_file(file):
        click.echo(line)


@cli.command()
def openapi() -> None:
    """Print the API's schema, from which the dashboard's types are generated."""
    from pgaswatch_server.api import define_api

    click.echo(json.dumps(define_api().openapi(), indent=2))


if __name__ == "__main__":
    run_command(cli)
