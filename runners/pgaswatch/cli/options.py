"""Options that several commands share."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from pgaswatch.measuring.config.settings import RunnerConfig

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


def json_object(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
    try:
        return text and dict(json.loads(text))
    except (ValueError, TypeError):
        raise click.BadParameter('must be a JSON object, such as {"bytes": 8}') from None


def rank_counts(_context: click.Context, _option: click.Parameter, text: str | None) -> list[int]:
    words = [] if text is None else [word.strip() for word in text.split(",")]
    if not all(word.isdecimal() and len(word) < 10 and int(word) > 0 for word in words):
        raise click.BadParameter(f"'{text}' is not a list of positive counts, such as 1,2,4")
    return list(dict.fromkeys(map(int, words)))


def read_config(file: Path, *, here: bool = False) -> "RunnerConfig":
    from pgaswatch.measuring.config.loading import load_config

    config = load_config(file)
    if here:
        config.scheduler.kind = "local"
    return config
