from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from pgaswatch.cli.options import project_option

if TYPE_CHECKING:
    from pgaswatch.documents import Better
    from pgaswatch.importing.source import Hints


@click.command("import")
@click.option("--dry-run", is_flag=True, help="Print one result a line, and store nothing.")
@project_option
@click.option("--machine", help="Default: the file's, or 'imported'.")
@click.option("--config", help="The name of the build and launch settings.")
@click.option("--branch", help="Default: the project's main branch.")
@click.option("--commit", help="What was measured: a hash, or a label such as v1.2.")
@click.option("--date", help="When, such as 2026-05-04.")
@click.option(
    "--repository",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout that knows the commits, and which was newest on a date.",
)
@click.option("--benchmark", help="For a file that names none.")
@click.option("--variant", help="For a file that names none.")
@click.option("--ranks", type=click.IntRange(1), help="For a file that does not say.")
@click.option("--nodes", type=click.IntRange(1), help="For a file that does not say.")
@click.option(
    "--better",
    type=click.Choice(["lower", "higher"]),
    help="Which way is better, where the unit does not say.",
)
@click.option("--decimal", type=click.Choice([".", ","]), help="A table's decimal mark.")
@click.option(
    "--dates", type=click.Choice(["dmy", "mdy"]), help="A table's order of day and month."
)
@click.argument("files", nargs=-1, required=True, type=click.Path(allow_dash=True))
def import_(
    files: tuple[str, ...],
    dry_run: bool,
    project: str | None,
    machine: str | None,
    config: str | None,
    branch: str | None,
    commit: str | None,
    date: str | None,
    repository: Path | None,
    better: "Better | None",
    decimal: Literal[".", ","] | None,
    dates: Literal["dmy", "mdy"] | None,
    **defaults: str | int | None,
) -> None:
    """Store another tool's output, or a project's export.

    The format is recognised by content. Importing a file twice stores it once.
    """
    from pgaswatch.importing.dates import parse_date
    from pgaswatch.importing.source import Hints, Origin
    from pgaswatch.transfer.archives import import_archive, is_archive
    from pgaswatch.transfer.files import files_in, import_files

    files = tuple(file for path in files for file in files_in(path))
    hints = Hints(
        {name: value for name, value in defaults.items() if value}, better, decimal, dates
    )
    when = parse_date(date, day_first=dates == "dmy") if date else None
    if date and not when:
        raise click.BadParameter(f"{date!r} is not a date, such as 2026-05-04", param_hint="--date")
    if dry_run:
        for file in files:
            _print_results(file, hints)
        return
    archives = [file for file in files if is_archive(file)]
    if others := [file for file in files if file not in archives]:
        given = Origin(commit or None, when, machine or None, config or None, branch or None)
        import_files(others, hints, given, project, repository)
    for archive in archives:
        import_archive(archive, project)


def _print_results(file: str, hints: "Hints") -> None:
    from pgaswatch.transfer.archives import archived_runs, is_archive
    from pgaswatch.transfer.files import read_file

    if is_archive(file):
        results = (result for run in archived_runs(file) for result in run.results)
    else:
        results = (reading.result for reading in read_file(file, hints)[1])
    for result in results:
        click.echo(result.model_dump_json())
