from pathlib import Path
from typing import TYPE_CHECKING

import click

from pgaswatch.cli.options import here_option, project_option, read_config
from pgaswatch.cli.reruns import choice_options, output_option, prepare_sharing, upload_option
from pgaswatch.errors import InputError
from pgaswatch.system.text.progress import log

if TYPE_CHECKING:
    from pgaswatch.measuring.gate.choices import Choices


@click.command()
@click.option("--config", "config_file", type=Path, metavar="FILE", help="Build and measure both.")
@here_option
@project_option
@click.option("--machine", help="Only this machine's stored results.")
@click.option("--exact", is_flag=True, help="Compare with BASE itself, not with the merge base.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "markdown", "junit"]),
    default="table",
    show_default=True,
)
@click.option("--all", "with_unchanged", is_flag=True, help="Also list the unchanged series.")
@click.option(
    "--sweep",
    multiple=True,
    metavar="NAME=A,B,C",
    help="Name the best value of a variable. Repeat it for values that hold commas.",
)
@output_option
@upload_option
@click.option("--comment", is_flag=True, help="In CI: answer on the pull request.")
@click.argument("base", required=False)
@click.argument("head", required=False)
@choice_options
def compare(
    config_file: Path | None,
    here: bool,
    project: str | None,
    machine: str | None,
    exact: bool,
    form: str,
    with_unchanged: bool,
    sweep: tuple[str, ...],
    output: Path | None,
    upload: bool,
    comment: bool,
    base: str | None,
    head: str | None,
    choices: "Choices",
) -> None:
    """Say whether HEAD is slower than BASE.

    With --config it builds both, and launches them in turns until each series is settled.
    Without, it judges by the results that the server holds.
    With one revision, it compares two --setting, or the values of a --sweep.
    With --comment, BASE and HEAD default to those of the CI job's pull request.
    Exits with 1 if something got slower, broke or vanished, 4 if something is probably slower,
    and 3 with nothing to compare.
    """
    from pgaswatch.cli.commenting import compare_and_comment
    from pgaswatch.measuring.gate import sharing
    from pgaswatch.measuring.gate.formats import EXIT_STATUSES, FORMATS
    from pgaswatch.measuring.gate.measuring import open_ends
    from pgaswatch.measuring.gate.ranking_table import ranking_table
    from pgaswatch.measuring.gate.settings import compare_settings, rank_settings, sweep_settings
    from pgaswatch.measuring.gate.stored import compare_stored

    link: str | None
    if comment:
        if exact or sweep or not config_file:
            raise InputError("--comment needs --config, and takes no --exact or --sweep")
        config = read_config(config_file, here=here)
        result, link = compare_and_comment(config, base, head, choices, output, upload)
    elif base is None:
        raise click.UsageError("Missing argument 'BASE'.")
    elif sweep or len(choices.settings) > 1:
        if head or upload or output or not config_file or (sweep and form == "junit"):
            raise InputError(
                "settings are compared at one revision, with --config and without --upload or "
                "--output; a sweep has no JUnit form"
            )
        config = read_config(config_file, here=here)
        if sweep:
            values = sweep_settings(config, sweep, choices)
            rankings = rank_settings(config, values, base, choices)
            names = [value.name for value in values]
            click.echo(ranking_table(rankings, names, markdown=form == "markdown"))
            return
        result, link = compare_settings(config, base, choices), None
    elif head is None:
        raise click.UsageError("Missing argument 'HEAD'.")
    elif config_file:
        config = read_config(config_file, here=here)
        with open_ends(config, base, head, choices, exact=exact, resumes=False) as ends:
            client = prepare_sharing(ends, output, upload)
            finding = ends.compare(reproducer=upload or output is not None)
            result = finding.result
            link = sharing.upload(finding, "compare", ends, client) if client else None
            if output:
                sharing.save(finding, output)
    elif output or choices.settings or choices.most_rounds or choices.most_minutes:
        raise InputError("--output, --setting, --max-rounds and --max-minutes need --config")
    else:
        result, link = compare_stored(project, machine, base, head, choices, exact=exact)
    click.echo(FORMATS[form](result, with_unchanged))
    if upload and link:
        # JUnit's XML may have nothing after it.
        (log if form == "junit" else click.echo)(f"\n{link}")
    click.get_current_context().exit(EXIT_STATUSES.get(result.verdict, 0))
