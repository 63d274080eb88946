"""A whole project as one file of gzipped JSON Lines: a header, each run, and the records."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Literal
from uuid import UUID, uuid5

from pydantic import BaseModel, ValidationError

from pgaswatch.client.batches import in_batches
from pgaswatch.client.http import Client, RejectedError, UnreachableError
from pgaswatch.documents.runs import Name, ProjectName, Run
from pgaswatch.errors import InputError
from pgaswatch.system.text.progress import log
from pgaswatch.system.text.validation import first_error

_START = b'{"pgaswatch_export":'


class _Header(BaseModel):
    pgaswatch_export: Literal[1] = 1
    project: ProjectName
    main_branch: Name
    private: bool


class _Details(BaseModel, extra="allow"):
    runs: list[UUID] = []


class _Correction(BaseModel, extra="allow"):
    details: _Details


class _Records(BaseModel, extra="allow"):
    """Only the ids of runs are read here. The server checks the rest."""

    corrections: list[_Correction] = []
    measured: list[str] = []

    def document(self) -> bytes:
        return self.model_dump_json(exclude_unset=True).encode()


class _Entry(BaseModel):
    run: Run | None = None
    records: _Records | None = None


def write_archive(client: Client, name: str, output: BinaryIO) -> None:
    # Records first: every series and commit that they name then has its run in the list.
    records = client.records(name)
    project = client.get(f"/projects/{name}")
    header = _Header(project=name, main_branch=project["main_branch"], private=project["private"])
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=output) as archive:
        archive.write(header.model_dump_json().encode() + b"\n")
        count = 0
        for page in client.pages(f"/projects/{name}/run-documents"):
            archive.writelines(json.dumps({"run": run}).encode() + b"\n" for run in page["items"])
            count += len(page["items"])
        archive.write(json.dumps({"records": records}).encode() + b"\n")
    log(f"exported {count} runs of {name}")


def is_archive(file: str) -> bool:
    """Not for a pipe, which could be read only once."""
    with suppress(OSError, EOFError, zlib.error):
        if Path(file).is_file():
            with _open(file) as content:
                return content.read(len(_START)) == _START
    return False


def archived_runs(file: str) -> Iterator[Run]:
    return (entry.run for entry in _entries(file) if entry.run)


def import_archive(file: str, project: str | None) -> None:
    """Checks the whole file before it stores anything. Importing again finishes a broken import."""
    commits, records = [], _Records()
    for entry in _entries(file):
        commits += [entry.run.commit.hash] if entry.run else []
        records = entry.records or records
    records.measured = sorted(set(commits))
    header, client = _header(file), Client.from_environment()
    name, new = project or header.project, 0

    def id_here(run_id: UUID) -> UUID:
        # A run's id is unique on a server, which may hold the original too.
        return run_id if name == header.project else uuid5(run_id, name)

    def document_of(run: Run) -> bytes:
        renamed = run.model_copy(update={"project": name, "id": id_here(run.id)})
        return renamed.model_dump_json(exclude_defaults=True).encode()

    for correction in records.corrections:
        if runs := correction.details.runs:
            correction.details.runs = [id_here(run_id) for run_id in runs]
    try:
        _prepare(client, name, header, records)
        for documents in in_batches(map(document_of, archived_runs(file)), len):
            # The corrections that settle a direction come last.
            new += client.upload_runs(documents, any_direction=True)
        client.upload_records(name, records.document())
    except RejectedError as error:
        raise InputError(f"{file}: the server refused it after {new} new runs: {error}") from None
    except UnreachableError as error:
        raise UnreachableError(f"{error}; the same command completes the import") from None
    log(f"{file}: {new} of its {len(commits)} runs were new to {name}")


def _prepare(client: Client, name: str, header: _Header, records: _Records) -> None:
    """The server sees the records before any run, so a refusal leaves no partial project."""
    # Who may read it is for this server's admin to say, as with tokens and members.
    is_new = client.create_project(name, header.main_branch)
    try:
        client.upload_records(name, records.document(), before_runs=True)
    except RejectedError:
        if is_new and not client.get(f"/projects/{name}/runs", limit=1)["items"]:
            client.write("DELETE", f"/projects/{name}", confirm=name)
        raise
    if is_new and not header.private:
        log(f"{name} is private, unlike its original; an admin can change that under Settings")


def _open(file: str) -> BinaryIO | gzip.GzipFile:
    """Browsers and people unpack such files."""
    with Path(file).open("rb") as raw:
        is_packed = raw.read(2) == b"\x1f\x8b"
    return gzip.GzipFile(file) if is_packed else Path(file).open("rb")


def _header(file: str) -> _Header:
    with _open(file) as content:
        try:
            return _Header.model_validate_json(content.readline())
        except ValidationError as error:
            doubt = "is it from a newer pgaswatch?"
            raise InputError(f"{file}, line 1: {first_error(error)}; {doubt}") from None


def _entries(file: str) -> Iterator[_Entry]:
    number, entry = 1, _Entry()
    try:
        _header(file)
        with _open(file) as content:
            content.readline()
            for line in content:
                number += 1
                if line.strip():
                    yield (entry := _Entry.model_validate_json(line))
    except ValidationError as error:
        raise InputError(f"{file}, line {number}: {first_error(error)}") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        entry = _Entry()
    if entry.records is None:
        raise InputError(f"{file}: the export is cut off or damaged after line {number}")
