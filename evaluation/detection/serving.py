"""A service of the evaluation's own, and the documents that it is sent."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from pgaswatch.client import Client
from pgaswatch.documents import Commit, Result, Run
from pgaswatch.errors import PgaswatchError
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.service import Service, running_service

Json = dict[str, Any]


@contextmanager
def serving(data: Path | None) -> Iterator[tuple[Service, Client]]:
    with TemporaryDirectory() as folder:
        # PostgreSQL runs as another user when this is root.
        Path(folder).chmod(0o755)
        with running_service(data or Path(folder, "data"), free_port()) as service:
            yield service, Client(service.url, service.token)


def wait_for_analysis(client: Client) -> None:
    """Without a deadline, since a real history takes minutes."""
    while (health := client.get("/health"))["pending_analysis"]:
        time.sleep(0.1)
    if health["failed_analyses"]:
        raise PgaswatchError("an analysis failed, so its alerts cannot be scored")


def timing(benchmark: str, samples: list[float], **fields: Any) -> Result:
    return Result(
        benchmark=benchmark, metric="time", unit="s", better="lower", samples=samples, **fields
    )


def upload(client: Client, commit: Commit, results: list[Result], **fields: Any) -> None:
    run = Run(id=uuid4(), commit=commit, started_at=commit.committed_at, results=results, **fields)
    client.upload_run(run.model_dump_json(exclude_defaults=True).encode())
