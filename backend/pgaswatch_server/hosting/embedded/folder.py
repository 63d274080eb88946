"""The data folder: everything that the service keeps."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pgaswatch.errors import InputError
from pgaswatch.system.locking import lock_folder


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def admin_token_file(self) -> Path:
        return self.path / "admin-token"

    def log(self, part: str) -> Path:
        return self.path / "logs" / f"{part}.log"

    def secret(self, name: str) -> str:
        """The content of the file `name`, which is generated at random on first use."""
        file = self.path / name
        if not file.exists() or not file.read_text().strip():
            write_private(file, secrets.token_hex(24) + "\n")
        return file.read_text().strip()


def write_private(file: Path, text: str) -> None:
    file.unlink(missing_ok=True)
    with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as opened:
        opened.write(text)
        opened.flush()
        os.fsync(opened.fileno())


@contextmanager
def claim_folder(path: Path) -> Iterator[DataFolder]:
    path = path.expanduser().resolve()
    try:
        path.mkdir(parents=True, exist_ok=True)
        (path / "logs").mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot use {path} as the data folder: {error.strerror}") from None
    with lock_folder(path, if_taken=f"another `pgaswatch up` is using {path}"):
        yield DataFolder(path)
