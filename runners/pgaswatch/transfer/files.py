"""Opens what `import` is given, and imports other tools' files."""

import gzip
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import Path

from pgaswatch.client import Client, ConflictError, RejectedError
from pgaswatch.documents import Commit, Run
from pgaswatch.errors import InputError
from pgaswatch.importing.formats import read_source
from pgaswatch.importing.readers import asv
from pgaswatch.importing.source import Hints, Origin, Reading, Source
from pgaswatch.text.decoding import decode_text, printable
from pgaswatch.text.progress import log
from pgaswatch.transfer.resolve_commit import GitCommitResolver, ServerCommitResolver
from pgaswatch.transfer.runs import gather_runs

_MOST_WARNINGS = 20
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip file; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook; save the sheet as CSV",
    b"PAR1": "Parquet; export as JSON Lines or CSV to import it again",
}


def files_in(path: str) -> list[str]:
    if not Path(path).is_dir():
        return [path]
    found = sorted(file for file in Path(path).rglob("*") if file.is_file())
    return [str(file) for file in found if file.name not in asv.DESCRIPTIONS]


def read_file(file: str, hints: Hints) -> tuple[Source, list[Reading]]:
    """`-` is standard input. Says the warnings, which often explain an error too."""
    # Excel on Windows saves CSV in this encoding unless told otherwise.
    source = Source(file, decode_text(_content(file), file, allow_windows_1252=True), hints)
    try:
        return source, read_source(source)
    finally:
        for warning in source.warnings[:_MOST_WARNINGS]:
            log(printable(warning))
        if source.warnings[_MOST_WARNINGS:]:
            log(f"{file}: and {len(source.warnings) - _MOST_WARNINGS} more warnings")


def import_files(
    files: Sequence[str], hints: Hints, given: Origin, project: str | None, checkout: Path | None
) -> None:
    """Reads and places everything first, so that a fault in one file stores nothing."""
    contents = [read_file(file, hints) for file in files]
    client = Client.from_environment()
    name = project or client.only_project()
    exists = any(known["name"] == name for known in client.items("/projects"))
    places = (
        GitCommitResolver(checkout)
        if checkout
        else ServerCommitResolver(
            lambda: _known_commits(client, name) if exists else [],
            _known_names(client, name) if exists else {},
        )
    )
    gathered = [gather_runs(*content, name, given, places.commit) for content in contents]
    try:
        if not exists and client.create_project(name, given.branch or "main"):
            log(f"created the project {name}")
        for file, runs in zip(files, gathered, strict=True):
            new = [run for run in runs if _upload(client, run)]
            results = sum(len(run.results) for run in new)
            log(f"{file}: stored {results} results; {len(new)} of its {len(runs)} runs were new")
    except RejectedError as error:
        raise InputError(f"the server refused it: {error}") from None


def _content(file: str) -> bytes:
    try:
        content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        if content.startswith(b"\x1f\x8b"):
            content = gzip.decompress(content)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{file}: the gzip file is cut off or damaged ({error})") from None
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    for start, what in _NOT_TEXT.items():
        if content.startswith(start):
            raise InputError(f"{file}: this is {what}")
    return content


def _known_commits(client: Client, project: str) -> list[Commit]:
    return [Commit.model_validate(item) for item in client.items(f"/projects/{project}/commits")]


def _known_names(client: Client, project: str) -> dict[str, str]:
    names = client.items(f"/projects/{project}/commit-names")
    # An earlier import may have made a label of what is now a tag too. Its runs stay together.
    return {item["name"]: item["commit"] for item in sorted(names, key=itemgetter("is_label"))}


def _upload(client: Client, run: Run) -> bool:
    # The id stands for the measurements, so a conflict is the same ones under another file name.
    with suppress(ConflictError):
        return client.upload_run(run.model_dump_json().encode())
    return False
