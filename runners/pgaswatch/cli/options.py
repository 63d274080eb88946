"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from pgaswatch.config.settings import RunnerConfig

config_option = click.option(
    "--config",
    "config_file",
    type=Path,
    metavar="FILE",
    required=True,
    help="The runner's TOML file.",
)
project_option = click.option(
    "--project", envvar="PGASWATCH_PROJECT", help="Default: the server's only one."
)
here_option = click.option(
    "--here", is_flag=True, help="Submit nothing: launch in the allocation that you already hold."
)


def read_config(file: Path, *, here: bool = False) -> "RunnerConfig":
    from pgaswatch.config.loading import load_config

    config = load_config(file)
    if here:
        config.scheduler.kind = "local"
    return config
