"""`pgaswatch report`"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pgaswatch.cli.options import here_option, project_option, read_config
from pgaswatch.cli.reruns import choice_options
from pgaswatch.errors import InputError

if TYPE_CHECKING:
    from pgaswatch.measuring.gate.choices import Choices
    from pgaswatch.statistics.releases.document import Form


@click.command()
@click.option("--config", "config_file", type=Path, metavar="FILE", help="First launch both.")
@here_option
@project_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "html"]),
    default="markdown",
    show_default=True,
)
@click.option("--no-upload", is_flag=True, help="Use no server, even if PGASWATCH_URL names one.")
@click.argument("base")
@click.argument("head")
@choice_options
def report(
    config_file: Path | None,
    here: bool,
    project: str | None,
    form: "Form",
    no_upload: bool,
    base: str,
    head: str,
    choices: "Choices",
) -> None:
    """Write the release report of HEAD against BASE.

    With --config it first launches both in turns, until each series is settled or the budget ends.
    Without, it uses what the server holds.
    """
    from pgaswatch.client.http import Client
    from pgaswatch.measuring.gate.release_report import measured_report, stored_report

    if config_file:
        config = read_config(config_file, here=here)
        has_server = not no_upload and os.environ.get("PGASWATCH_URL", "").strip()
        client = Client.from_environment() if has_server else None
        document = measured_report(config, base, head, choices, form, client)
    elif no_upload or here or any(vars(choices).values()):
        raise InputError("only --project and --format work without --config")
    else:
        reader = Client.from_environment(only_reading=True)
        document = stored_report(reader, project or reader.only_project(), base, head, form)
    click.echo(document, nl=False)
