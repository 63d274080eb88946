"""Connects to a data folder's database, and starts it temporarily if it is not running."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pgaswatch_server.hosting.embedded.folder import DataFolder, claim_folder
from pgaswatch_server.hosting.embedded.postgres import running_database, start_postgres
from pgaswatch_server.hosting.embedded.supervisor import Supervisor


@contextmanager
def database_in(data: Path) -> Iterator[str]:
    """Yields its URL."""
    if url := running_database(DataFolder(data.expanduser().resolve())):
        yield url
    else:
        with claim_folder(data) as folder, Supervisor(folder) as parts:
            yield start_postgres(folder, parts)
