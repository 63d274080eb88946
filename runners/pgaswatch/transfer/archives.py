"""A whole project as one file of gzipped JSON Lines: a header, each run, and the records."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Literal
from uuid import uuid5

from pydantic import BaseModel, ValidationError

from pgaswatch.client import Client, RejectedError
from pgaswatch.documents import Name, ProjectName, Run
from pgaswatch.errors import InputError
from pgaswatch.text.progress import log
from pgaswatch.text.validation import first_error

_START = b'{"pgaswatch_export":'


class _Header(BaseModel):
    pgaswatch_export: Literal[1] = 1
    project: ProjectName
    main_branch: Name
    private: bool


class _Entry(BaseModel):
    run: Run | None = None
    records: dict[str, Any] | None = None


def write_archive(client: Client, name: str, output: BinaryIO) -> None:
    # Records first: every series and commit that they name then has its run in the list.
    records = client.get(f"/projects/{name}/records")
    runs = client.items(f"/projects/{name}/runs")
    project = client.get(f"/projects/{name}")
    header = _Header(project=name, main_branch=project["main_branch"], private=project["private"])
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=output) as archive:
        archive.write(header.model_dump_json().encode() + b"\n")
        for run in reversed(runs):
            archive.write(json.dumps({"run": client.get(f"/runs/{run['id']}")}).encode() + b"\n")
        archive.write(json.dumps({"records": records}).encode() + b"\n")
    log(f"exported {len(runs)} runs of {name}")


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
    total = sum(1 for _ in archived_runs(file))
    header, client = _header(file), Client.from_environment()
    name, new = project or header.project, 0
    try:
        client.create_project(name, header.main_branch, private=header.private)
        for entry in _entries(file):
            if run := entry.run:
                # A run's id is unique on a server, which may hold the original too.
                run_id = run.id if name == header.project else uuid5(run.id, name)
                renamed = run.model_copy(update={"project": name, "id": run_id})
                new += client.upload_run(renamed.model_dump_json().encode())
            else:
                client.upload_records(name, json.dumps(entry.records).encode())
    except RejectedError as error:
        raise InputError(f"{file}: the server refused it after {new} new runs: {error}") from None
    log(f"{file}: {new} of its {total} runs were new to {name}")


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
