from pathlib import Path

import click

from pgaswatch.cli.options import config_option, here_option, read_config
from pgaswatch.errors import PgaswatchError


@click.command()
@config_option
@click.option("--no-upload", is_flag=True, help="Leave the runs in the spool.")
@click.option("--dry-run", is_flag=True, help="Print the builds, batch scripts and node-hours.")
@here_option
@click.argument("revisions", nargs=-1, metavar="[REV or A..B]...")
def run(
    config_file: Path, no_upload: bool, dry_run: bool, here: bool, revisions: tuple[str, ...]
) -> None:
    """Build and measure commits of a runtime, and upload the runs.

    With no revision, takes the tip of the branch, or the installed releases not yet measured.
    As in git, A..B leaves A out.
    PGASWATCH_URL and PGASWATCH_TOKEN name the server.
    """
    from pgaswatch.batch.execution import describe_statuses
    from pgaswatch.measuring.workflows.dry_run import preview
    from pgaswatch.measuring.workflows.run_command import measure_revisions
    from pgaswatch.system.text.secrets import mask

    config = read_config(config_file, here=here)
    if dry_run:
        click.echo(mask("\n".join(preview(config, revisions))))
        return
    counts = measure_revisions(config, revisions, not no_upload)
    for count in counts:
        same = [f"same code: {', '.join(count.same_code)}"] if count.same_code else []
        launched = [describe_statuses(count.statuses)] if count.statuses or not same else []
        click.echo(f"{count.revision}  {'; '.join([*launched, *same])}")
    launched_any = any(count.statuses or not count.same_code for count in counts)
    if launched_any and not any(count.statuses["ok"] for count in counts):
        raise PgaswatchError("no launch gave a timing; the failures are recorded as results")


@click.command()
@config_option
@click.option("--discard-interrupted", is_flag=True, help="First drop interrupted batches' runs.")
def upload(config_file: Path, discard_interrupted: bool) -> None:
    """Upload the runs that wait in the spool."""
    from pgaswatch.measuring.workflows.run_command import upload_spooled

    upload_spooled(read_config(config_file), discard_interrupted=discard_interrupted)
