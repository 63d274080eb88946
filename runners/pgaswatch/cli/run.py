from pathlib import Path

import click

from pgaswatch.errors import PgaswatchError

_config_option = click.option(
    "--config",
    "config_file",
    type=Path,
    metavar="FILE",
    required=True,
    help="The runner's TOML file.",
)


@click.command()
@_config_option
@click.option("--no-upload", is_flag=True, help="Leave the runs in the spool.")
@click.argument("revisions", nargs=-1, metavar="[REV or A..B]...")
def run(config_file: Path, no_upload: bool, revisions: tuple[str, ...]) -> None:
    """Build and measure commits of a runtime, and upload the runs.

    With no revision, takes the tip of the branch. As in git, A..B leaves A out.
    PGASWATCH_URL and PGASWATCH_TOKEN name the server.
    """
    from pgaswatch.runner.config import load_config
    from pgaswatch.runner.pipeline import describe_statuses, measure_revisions

    tallies = measure_revisions(load_config(config_file), revisions or ["HEAD"], not no_upload)
    for tally in tallies:
        click.echo(f"{tally.commit.hash}  {describe_statuses(tally.statuses)}")
    if not any(tally.statuses["ok"] for tally in tallies):
        raise PgaswatchError("no launch gave a timing; the failures are recorded as results")


@click.command()
@_config_option
def upload(config_file: Path) -> None:
    """Upload the runs that wait in the spool."""
    from pgaswatch.runner.config import load_config
    from pgaswatch.runner.pipeline import upload_spooled

    upload_spooled(load_config(config_file))
