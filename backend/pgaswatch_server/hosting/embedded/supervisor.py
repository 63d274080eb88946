"""Starts the service's processes, keeps them running, and stops them."""

import ctypes
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.disk import write_atomically
from pgaswatch.system.interrupts import ignore_stop_requests
from pgaswatch.system.processes import log_tail
from pgaswatch.system.text.progress import log
from pgaswatch_server.hosting.embedded.folder import DataFolder

_START_SECONDS = 120
_STOP_SECONDS = 15
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.5, 30.0
_PR_SET_PDEATHSIG = 1


@dataclass(frozen=True)
class Part:
    name: str
    command: Sequence[str | Path]
    environment: Mapping[str, str] = field(default_factory=dict)
    stop_signal: signal.Signals = signal.SIGTERM
    serves_the_others: bool = False
    """If so, it is stopped after them."""


@dataclass
class _Running:
    part: Part
    process: subprocess.Popen[bytes]
    started: float
    pause: float = _SHORTEST_PAUSE
    """The delay between restarts. It grows while the process keeps exiting."""


class Supervisor:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._running: list[_Running] = []
        self._record = folder.path / "processes.json"

    def __enter__(self) -> "Supervisor":
        self._wait_for_leftovers()
        return self

    def __exit__(self, *_: object) -> None:
        ignore_stop_requests()
        for are_servers in (False, True):
            stopping = [
                running
                for running in self._running
                if running.part.serves_the_others == are_servers
            ]
            for running in stopping:
                running.process.send_signal(running.part.stop_signal)
            for running in stopping:
                _await_end(running.process)
                _kill_group(running.process)
                _await_end(running.process)
        self._record.unlink(missing_ok=True)

    def start(self, part: Part) -> None:
        self._running.append(_Running(part, self._spawn(part), time.monotonic()))
        self._write_record()

    def wait_until(self, ready: Callable[[], bool], what: str) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not ready():
            for running in self._running:
                if running.process.poll() is not None:
                    raise PgaswatchError(self._exit_description(running))
            if time.monotonic() > deadline:
                logs = self._folder.log(what).parent
                raise PgaswatchError(f"{what} did not answer in {_START_SECONDS} s; see {logs}")
            time.sleep(0.1)

    def watch(self) -> None:
        """Restarts each process that exits, until a signal stops the supervisor."""
        while True:
            for running in self._running:
                age = time.monotonic() - running.started
                if running.process.poll() is not None and age >= running.pause:
                    log(f"{self._exit_description(running)}; starting it again")
                    _kill_group(running.process)
                    is_settled = age > 2 * _LONGEST_PAUSE
                    running.pause = (
                        _SHORTEST_PAUSE if is_settled else min(2 * running.pause, _LONGEST_PAUSE)
                    )
                    running.process, running.started = self._spawn(running.part), time.monotonic()
                    self._write_record()
            time.sleep(0.2)

    def _spawn(self, part: Part) -> subprocess.Popen[bytes]:
        with self._folder.log(part.name).open("ab") as log:
            return subprocess.Popen(
                part.command,
                cwd=self._folder.path,
                env={**os.environ, **part.environment},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=lambda: _stop_when_parent_dies(part.stop_signal),
            )

    def _exit_description(self, running: _Running) -> str:
        name, status = running.part.name, running.process.returncode
        last_line = log_tail(self._folder.log(name)).strip().rpartition("\n")[2]
        return f"{name} stopped with status {status}; {self._folder.log(name)} ends: {last_line}"

    def _write_record(self) -> None:
        start_times = {
            running.process.pid: _start_time(running.process.pid) for running in self._running
        }
        # A full disk is a likely reason for a restart, and must not prevent it.
        with suppress(OSError):
            write_atomically(self._record, json.dumps(list(start_times.items())))

    def _wait_for_leftovers(self) -> None:
        """The parts of a supervisor that was killed take a moment to stop, and hold its ports."""
        recorded = json.loads(self._record.read_text()) if self._record.exists() else []
        deadline = time.monotonic() + _STOP_SECONDS
        for pid, birth in recorded:
            while birth and _start_time(pid) == birth:
                if time.monotonic() > deadline:
                    with suppress(ProcessLookupError):
                        os.killpg(pid, signal.SIGKILL)
                time.sleep(0.1)


def _start_time(pid: int) -> float | None:
    """The start time, which detects a reused PID. None if the process has ended."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return None if process.status() == psutil.STATUS_ZOMBIE else process.create_time()
    return None


def _await_end(process: subprocess.Popen[bytes]) -> None:
    """Avoids `Popen.wait`: a signal that interrupts `poll` can leave Popen's lock held for ever."""
    if process.returncode is None:
        with suppress(psutil.Error):
            process.returncode = psutil.Process(process.pid).wait(_STOP_SECONDS)


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def _stop_when_parent_dies(stop_signal: signal.Signals) -> None:
    """So that even `kill -9` of the supervisor leaves nothing behind."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(stop_signal))
