"""Writing that survives a crash, and telling a full disk from a commit's fault."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pgaswatch.errors import PgaswatchError

_FULL = (errno.ENOSPC, errno.EDQUOT)
_PROBE_BYTES = 1 << 20


def make_private(folder: Path) -> None:
    """Creates it, or closes an existing one to other users."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Some file systems have no modes.
    with suppress(PermissionError):
        folder.chmod(folder.stat().st_mode & ~0o077)


def write_atomically(file: Path, text: str) -> None:
    """Only its owner can read it."""
    with replacing(file, mode=0o600) as opened:
        opened.write(text.encode())


@contextmanager
def replacing(file: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A reader finds the old content or the new, never a part."""
    unfinished = file.with_name(f"{file.name}.part")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode)
        with unfinished.open("wb") as opened:
            yield opened
            opened.flush()
            os.fsync(opened.fileno())
        unfinished.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from None
    finally:
        unfinished.unlink(missing_ok=True)


def is_nearly_full(folder: Path) -> bool:
    """Cheap enough to call between two timings, but it does not see a quota."""
    usage = shutil.disk_usage(folder)
    return usage.total > 0 and usage.free < _PROBE_BYTES


def require_space(folder: Path, failure: str = "") -> None:
    """`failure` is a tool's log, which may report a full disk that has since been freed."""
    cause = next((os.strerror(code) for code in _FULL if os.strerror(code) in failure), None)
    try:
        # Only a write finds a quota.
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(_PROBE_BYTES))
            probe.flush()
            os.fsync(probe.fileno())
    except OSError as error:
        cause = error.strerror
    if cause:
        raise PgaswatchError(f"{cause}, while working in {folder}")
