"""Ends a thread's work early: on a signal to the process, or at the thread's own time limit.

SIGTERM and a closed terminal unwind like Ctrl-C, so that child processes are ended too. Python
delivers a signal only to the main thread, so the others look for it whenever they wait.
"""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import NoReturn

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_stop_requested = threading.Event()
_deadline: ContextVar[float] = ContextVar("deadline", default=inf)


class TimeLimitError(Exception):
    pass


def unwind_on_stop_requests() -> None:
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for number in _STOP_SIGNALS:
        if not (number == signal.SIGHUP and under_nohup):
            signal.signal(number, _unwind)


def ignore_stop_requests() -> None:
    """For a clean-up: a second request would interrupt it and leave a process running."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def stop_other_threads() -> None:
    """Each gets a `KeyboardInterrupt` at its next wait."""
    _stop_requested.set()


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """A wait in this thread raises `TimeLimitError` once that time has passed."""
    token = _deadline.set(time.monotonic() + (seconds or inf))
    try:
        yield
    finally:
        _deadline.reset(token)


def raise_if_interrupted() -> None:
    if _stop_requested.is_set():
        raise KeyboardInterrupt
    if time.monotonic() > _deadline.get():
        raise TimeLimitError


def sleep(seconds: float) -> None:
    _stop_requested.wait(seconds)
    raise_if_interrupted()


def _unwind(*_: object) -> NoReturn:
    ignore_stop_requests()
    raise KeyboardInterrupt
