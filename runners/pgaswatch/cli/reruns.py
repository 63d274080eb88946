"""What `compare`, `bisect` and `explain` share."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pgaswatch.cli.options import rank_counts

if TYPE_CHECKING:
    from pgaswatch.client.http import Client
    from pgaswatch.measuring.gate.measuring import Ends

_CHOICES = [
    click.option("--family", "families", multiple=True, help="May be repeated. Default: all."),
    click.option("--variant", "variants", multiple=True, help="Such as shmem/rma. Likewise."),
    click.option("--metric", "metrics", multiple=True, help="Such as put_latency. Likewise."),
    click.option("--ranks", callback=rank_counts, help="Such as 1,2. Default: the config's."),
    click.option("--setting", "settings", multiple=True, help="One of the config's [[settings]]."),
    click.option(
        "--count-instructions",
        "counts",
        is_flag=True,
        help="Compare counts and not times, on this machine.",
    ),
    click.option(
        "--max-rounds",
        "most_rounds",
        type=click.IntRange(min=2),
        help="Launch each commit no more often to compare them. Default: 30.",
    ),
    click.option(
        "--max-minutes",
        "most_minutes",
        type=click.FloatRange(min=0, min_open=True, max=10**6),
        help="Stop comparing after this long. Builds do not count.",
    ),
]

output_option = click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a report and a reproducer of the series that moved most.",
)
upload_option = click.option("--upload", is_flag=True, help="Store it, and print a link to share.")


def choice_options(command: Callable[..., None]) -> Callable[..., None]:
    """Passes them to the command as one argument, `choices`."""

    @wraps(command)
    def with_choices(**options: Any) -> None:
        from pgaswatch.measuring.gate.choices import Choices

        chosen = {field.name: options.pop(field.name) for field in fields(Choices)}
        command(choices=Choices(**chosen), **options)

    decorated: Callable[..., None] = with_choices
    for option in reversed(_CHOICES):
        decorated = option(decorated)
    return decorated


def prepare_sharing(ends: "Ends", output: Path | None, upload: bool) -> "Client | None":
    """Before any launch, so that a wrong folder or token costs no node-hours."""
    from pgaswatch.client.http import Client

    if output:
        output.mkdir(parents=True, exist_ok=True)
    client = Client.from_environment() if upload else None
    context = ends.rerun.context
    # Creating it needs the main branch, which a CI job's detached checkout does not tell.
    if client and all(each["name"] != context.config.project for each in client.items("/projects")):
        context.ensure_project(client)
    return client
