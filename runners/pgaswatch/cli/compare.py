from pathlib import Path

import click

from pgaswatch.cli.options import here_option, project_option, read_config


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
@click.argument("base")
@click.argument("head")
def compare(
    config_file: Path | None,
    here: bool,
    project: str | None,
    machine: str | None,
    exact: bool,
    form: str,
    base: str,
    head: str,
) -> None:
    """Say whether HEAD is slower than BASE, for a CI gate.

    With --config it builds both, and launches them in turns until each series is settled.
    Without, it judges by the results that the server holds.
    Exits with 1 if something got slower, broke or vanished, and 3 with nothing to compare.
    """
    from pgaswatch.gate.formats import FAILING, FORMATS
    from pgaswatch.gate.measuring import compare_by_measuring
    from pgaswatch.gate.stored import compare_stored

    if config_file:
        result = compare_by_measuring(read_config(config_file, here=here), base, head, exact=exact)
    else:
        result = compare_stored(project, machine, base, head, exact=exact)
    click.echo(FORMATS[form](result))
    if result.verdict in FAILING:
        click.get_current_context().exit(1)
