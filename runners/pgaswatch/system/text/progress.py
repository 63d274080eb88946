"""Progress goes to standard error as plain lines, which suit a terminal and a CI log alike."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from pgaswatch.system.text.secrets import mask

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def log(line: str) -> None:
    line = mask(line)
    # A log on a full disk must not end the work that it describes.
    with suppress(OSError):
        print(line, file=sys.stderr, flush=True)
    if listener := _listener.get():
        listener(line)


def relay(log_file: Path, offset: int) -> int:
    """Logs the whole lines that another process has written since `offset`. Returns the next."""
    with suppress(FileNotFoundError), log_file.open("rb") as file:
        file.seek(offset)
        for line in file:
            if line.endswith(b"\n"):
                log(line.decode(errors="replace").rstrip())
                offset += len(line)
    return offset


@contextmanager
def copy_log_to(listener: Callable[[str], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
