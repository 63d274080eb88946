import gc
import sys
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from pgaswatch.cli.options import project_option

if TYPE_CHECKING:
    from pgaswatch.client.importing.source import DateOrder
    from pgaswatch.client.transfer.uploads import OnEdit
    from pgaswatch.documents.runs import Better


@click.command("import")
@click.option("--dry-run", is_flag=True, help="Print one result a line, and store nothing.")
@click.option("--replace", is_flag=True, help="Store edited values in place of the old ones.")
@click.option("--append", is_flag=True, help="Store edited values as further launches.")
@project_option
@click.option("--machine", help="Default: the file's, or 'imported'.")
@click.option("--config", help="The name of the build and launch settings.")
@click.option("--branch", help="Default: the project's main branch.")
@click.option("--commit", help="What was measured: a hash, or a label such as v1.2.")
@click.option("--date", help="When, such as 2026-05-04.")
@click.option(
    "--repository",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout that knows the commits, which was newest on a date, and the branch's head.",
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
    "--dates", type=click.Choice(["dmy", "mdy", "ymd"]), help="The order of day, month and year."
)
@click.option(
    "--encoding", metavar="NAME", help="For text that is not UTF-8, UTF-16 or Windows-1252."
)
@click.option(
    "--field",
    "fields",
    multiple=True,
    metavar="NAME=PATH",
    help="Where JSON of your own shape has a field, such as commit=meta.rev. May be repeated.",
)
@click.argument("files", nargs=-1, required=True, type=click.Path(allow_dash=True))
def import_(
    files: tuple[str, ...],
    dry_run: bool,
    replace: bool,
    append: bool,
    project: str | None,
    machine: str | None,
    config: str | None,
    branch: str | None,
    commit: str | None,
    date: str | None,
    repository: Path | None,
    better: "Better | None",
    decimal: Literal[".", ","] | None,
    dates: "DateOrder | None",
    encoding: str | None,
    fields: tuple[str, ...],
    **defaults: str | int | None,
) -> None:
    """Store another tool's output, a folder of it, or a project's export.

    The format is recognised by content. Importing a file again stores only what is new in it.
    """
    from pgaswatch.client.importing.dates import DateError, parse_date
    from pgaswatch.client.importing.readers.own_json import FIELDS
    from pgaswatch.client.importing.readings import Origin
    from pgaswatch.client.importing.source import Hints
    from pgaswatch.client.transfer.archives import archived_runs, import_archive, is_archive
    from pgaswatch.client.transfer.dry_run import print_results
    from pgaswatch.client.transfer.importer import import_files

    if replace and append:
        raise click.UsageError("give --replace or --append, not both")
    paths: dict[str, list[str]] = {}
    for name, _, path in (field.partition("=") for field in fields):
        if name not in FIELDS or not path:
            cause = f"write NAME=PATH, where NAME is one of {', '.join(FIELDS)}"
            raise click.BadParameter(cause, param_hint="--field")
        paths.setdefault(name, []).append(path)
    filled = {name: value for name, value in defaults.items() if value}
    hints = Hints(filled, better, decimal, dates, encoding, paths, has_commit=bool(commit))
    try:
        when = parse_date(date, [dates] if dates else []) if date else None
    except DateError as error:
        raise click.BadParameter(str(error), param_hint="--date") from None
    # Rows form no cycles, and by default Python would search them for some every 700 objects.
    gc.set_threshold(100_000)
    given = Origin(commit or None, when, machine or None, config or None, branch or None)
    archives = [file for file in files if is_archive(file)]
    if dry_run:
        for file in files:
            if file not in archives:
                print_results(file, hints, given, sys.stdout.buffer)
                continue
            for result in (result for run in archived_runs(file) for result in run.results):
                click.echo(result.model_dump_json())
        return
    if others := [file for file in files if file not in archives]:
        # Reading an export through finds its faults, before any other file is stored.
        for archive in archives:
            deque(archived_runs(archive), maxlen=0)
        on_edit: OnEdit = "replace" if replace else "append" if append else "report"
        import_files(others, hints, given, project, repository, on_edit)
    for archive in archives:
        import_archive(archive, project)
