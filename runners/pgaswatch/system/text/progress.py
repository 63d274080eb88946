"""Progress goes to standard error as plain lines, which suit a terminal and a CI log alike."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from pgaswatch.system.text.secrets import mask

_FIRST_REMINDER_SECONDS = 10.0
_MOST_SECONDS_BETWEEN_REMINDERS = 300.0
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


class Reminders:
    """Says when a long wait should show itself: after 10 s, and then ever more rarely."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._next = _FIRST_REMINDER_SECONDS

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def is_due(self) -> bool:
        if (seconds := self.seconds) < self._next:
            return False
        self._next = seconds + min(seconds, _MOST_SECONDS_BETWEEN_REMINDERS)
        return True
