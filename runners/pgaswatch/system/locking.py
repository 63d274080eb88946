"""A lock that gives a folder to one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pgaswatch.errors import PgaswatchError, SetupError


@contextmanager
def lock_folder(folder: Path, if_taken: str) -> Iterator[None]:
    try:
        lock = FileLock(folder / "lock", blocking=False).acquire()
    except Timeout:
        raise PgaswatchError(if_taken) from None
    except OSError as error:
        raise SetupError(
            f"cannot lock {folder}: {error.strerror}; if its file system has no locks, as a Cray's "
            "DVS mounts have none, choose a folder on another"
        ) from None
    with lock:
        yield
