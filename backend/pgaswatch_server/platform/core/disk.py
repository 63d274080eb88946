"""Tells whether the disk that holds the database is full."""

import errno
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from psycopg.errors import DiskFull
from sqlalchemy import Engine, text
from sqlalchemy.exc import DBAPIError

DISK_IS_FULL = "the disk that holds the service's data is full; free some space on it"
# PostgreSQL stops when it cannot add a file of 16 MiB to its write-ahead log.
_RESERVE_BYTES = 20 * 2**20
_TRIAL_WRITE = text("CREATE TEMPORARY TABLE trial AS SELECT generate_series(1, 100000)")


@dataclass
class DataDisk:
    engine: Engine
    folder: Path | None
    """None if the database is not this service's own. Only its errors can tell then."""
    _has_refused: bool = False

    def is_full(self) -> bool:
        if self.folder and not _has_room(self.folder):
            return True
        if self._has_refused:
            self._has_refused = not self._takes_a_write()
        return self._has_refused

    def caused(self, error: Exception) -> bool:
        cause = getattr(error, "orig", error)
        if isinstance(cause, DiskFull) or os.strerror(errno.EDQUOT) in str(cause):
            self._has_refused = True
            return True
        return self.is_full()

    def _takes_a_write(self) -> bool:
        try:
            with self.engine.connect() as connection:
                connection.execute(_TRIAL_WRITE)
        except DBAPIError:
            return False
        return True


def _has_room(folder: Path) -> bool:
    try:
        # A quota, or a lack of inodes, does not show in the free space.
        with TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(b"\0")
        return shutil.disk_usage(folder).free >= _RESERVE_BYTES
    except OSError as error:
        return error.errno not in (errno.ENOSPC, errno.EDQUOT)
