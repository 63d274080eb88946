"""A lock that gives a folder to one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pgaswatch.errors import PgaswatchError


@contextmanager
def lock_folder(folder: Path, if_taken: str) -> Iterator[None]:
    try:
        lock = FileLock(folder / "lock", blocking=False).acquire()
    except Timeout:
        raise PgaswatchError(if_taken) from None
    with lock:
        yield
