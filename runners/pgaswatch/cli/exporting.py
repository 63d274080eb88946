import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

import click

from pgaswatch.cli.options import json_object, project_option

_FORMS_BY_ENDING = {".csv": "csv", ".jsonl": "jsonl", ".parquet": "parquet", ".gz": "project"}


def _opened(output: str | None, mode: int) -> AbstractContextManager[BinaryIO]:
    from pgaswatch.system.disk import replacing

    if output is None or output == "-":
        return nullcontext(sys.stdout.buffer)
    path = Path(output)
    # A pipe or a device must be written to, not replaced.
    return path.open("wb") if path.exists() and not path.is_file() else replacing(path, mode=mode)


@click.command()
@project_option
@click.option(
    "--format",
    "form",
    type=click.Choice([*_FORMS_BY_ENDING.values()]),
    help="Default: by the output's ending (.gz is a whole project), or csv.",
)
@click.option("--output", "-o", type=click.Path(dir_okay=False), help="Default: standard output.")
@click.option("--machine")
@click.option("--config")
@click.option("--benchmark")
@click.option("--variant")
@click.option("--params", callback=json_object, help="A JSON object; matched whole.")
@click.option("--ranks", type=click.IntRange(1))
@click.option("--nodes", type=click.IntRange(1))
@click.option("--metric")
@click.option("--branch", help="Only commits in its history.")
@click.option("--commit", help="A hash, a branch's head or a release.")
def export(project: str | None, form: str | None, output: str | None, **filters: Any) -> None:
    """Write the results that match, or a whole project for `import` on another server."""
    from pgaswatch.client.transfer.archives import write_archive
    from pgaswatch.client.transfer.tables import WRITERS
    from pgaswatch.queries import Project, result_tables

    form = form or _FORMS_BY_ENDING.get(Path(output or "").suffix.lower(), "csv")
    query = {name: value for name, value in filters.items() if value is not None}
    if form == "project" and query:
        raise click.UsageError(f"a project is exported whole; leave out --{next(iter(query))}")
    source = Project(project)

    # A whole project holds its jobs' logs too, like a backup.
    with _opened(output, 0o600 if form == "project" else 0o666) as file:
        if form == "project":
            write_archive(source.client, source.name, file)
        else:
            WRITERS[form](result_tables(source, query), file)
