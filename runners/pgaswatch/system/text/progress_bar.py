"""Shows how far long work has come: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from pgaswatch.system.text.decoding import printable
from pgaswatch.system.text.progress import log

_SECONDS_BETWEEN_LINES = 5


class Bar:
    def __init__(self, move_to: Callable[[float], None]) -> None:
        self.move_to = move_to

    def follower(self, done: int, size: int) -> Callable[[int], None]:
        """Moves the bar through the next step, which has `size` parts."""
        return lambda part: self.move_to(done + min(part / max(size, 1), 1))


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Bar]:
    title, last_line = printable(title), time.monotonic()

    def log_now_and_then(done: float) -> None:
        nonlocal last_line
        if time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            log(f"{title}: {done / max(total, 1):.0%}")

    if not sys.stderr.isatty():
        yield Bar(log_now_and_then)
        return
    text = TextColumn("{task.description}", markup=False)
    with Progress(
        *(text, BarColumn(), TaskProgressColumn(), TimeRemainingColumn()),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as progress:
        task = progress.add_task(title, total=total)
        yield Bar(lambda done: progress.update(task, completed=done))
