"""A scheduler's SIGTERM and a closed terminal unwind like Ctrl-C, so that children end too."""

import signal
from typing import NoReturn

_STOP_REQUESTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def unwind_on_stop_requests() -> None:
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for number in _STOP_REQUESTS:
        if not (number == signal.SIGHUP and under_nohup):
            signal.signal(number, _unwind)


def ignore_stop_requests() -> None:
    """For a clean-up: a second request would cut it short and strand a process."""
    for number in _STOP_REQUESTS:
        signal.signal(number, signal.SIG_IGN)


def _unwind(*_: object) -> NoReturn:
    ignore_stop_requests()
    raise KeyboardInterrupt
