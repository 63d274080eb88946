from pathlib import Path

import click

from pgaswatch.cli.options import here_option, read_config


@click.command()
@click.option(
    "--config",
    "config_files",
    type=Path,
    metavar="FILE",
    required=True,
    multiple=True,
    help="A runner's TOML file. Repeat it to follow several.",
)
@click.option("--once", is_flag=True, help="End when nothing is left to do, as cron expects.")
@here_option
def agent(config_files: tuple[Path, ...], once: bool, here: bool) -> None:
    """Measure new commits and take queued jobs, within the budget.

    It can be stopped at any time: batch jobs go on, and the next start collects them.
    PGASWATCH_URL and PGASWATCH_TOKEN name the server.
    """
    from pgaswatch.measuring.agent.loop import run_agent

    run_agent([read_config(file, here=here) for file in config_files], once=once)
