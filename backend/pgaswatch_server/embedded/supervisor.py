"""Starts the service's processes, watches them, and stops them in reverse order."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pgaswatch.errors import PgaswatchError
from pgaswatch.interrupts import ignore_stop_requests
from pgaswatch.processes import log_tail
from pgaswatch_server.embedded.folder import DataFolder

_START_SECONDS = 120
_STOP_SECONDS = 15
_PR_SET_PDEATHSIG = 1


@dataclass(frozen=True)
class Part:
    name: str
    command: Sequence[str | Path]
    environment: Mapping[str, str] = field(default_factory=dict)
    stop_signal: signal.Signals = signal.SIGTERM


class Supervisor:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._running: list[tuple[Part, subprocess.Popen[bytes]]] = []

    def __enter__(self) -> "Supervisor":
        return self

    def __exit__(self, *_: object) -> None:
        ignore_stop_requests()
        for part, process in reversed(self._running):
            process.send_signal(part.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                process.wait(_STOP_SECONDS)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def start(self, part: Part) -> None:
        with self._folder.log(part.name).open("ab") as log:
            process = subprocess.Popen(
                part.command,
                cwd=self._folder.path,
                env={**os.environ, **part.environment},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=lambda: _stop_when_parent_dies(part.stop_signal),
            )
        self._running.append((part, process))

    def wait_until(self, ready: Callable[[], bool], what: str) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not ready():
            self._require_all_running()
            if time.monotonic() > deadline:
                logs = self._folder.log(what).parent
                raise PgaswatchError(f"{what} did not answer in {_START_SECONDS} s; see {logs}")
            time.sleep(0.1)

    def watch(self) -> None:
        """Ends only with an exception: a part died, or a signal asked us to stop."""
        while True:
            self._require_all_running()
            time.sleep(0.5)

    def _require_all_running(self) -> None:
        for part, process in self._running:
            if process.poll() is not None:
                log = self._folder.log(part.name)
                last_line = log_tail(log).strip().rpartition("\n")[2]
                raise PgaswatchError(
                    f"{part.name} stopped with status {process.returncode}; {log} ends: {last_line}"
                )


def _stop_when_parent_dies(stop_signal: signal.Signals) -> None:
    """So that even `kill -9` of the supervisor leaves nothing behind."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(stop_signal))
