"""Runs a build step or a launch to its end, and leaves none of its processes behind."""

import os
import signal
import subprocess
import threading
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

from pgaswatch.system.environment import NO_VARIABLES, Variables, environment_with
from pgaswatch.system.interrupts import raise_if_interrupted
from pgaswatch.system.programs import require_program, search_path
from pgaswatch.system.stuck_launchers import remains_of
from pgaswatch.system.text.decoding import printable
from pgaswatch.system.text.progress import Reminders, log
from pgaswatch.system.text.secrets import mask

# Enough that a few ranks' backtraces do not push out the words before them.
_TAIL_LINES = 150
_TAIL_BYTES = 15_000
# Linux allows no longer variable, so a secret that reaches into the tail is read whole.
_LONGEST_SECRET_BYTES = 1 << 17
_GRACE_SECONDS = 3
_SECONDS_TO_BE_STUCK = 5
# Each check wakes this process, on a core that a rank may be using.
_SECONDS_BETWEEN_CHECKS = 0.25
# Launchers put ranks in process groups of their own, and a dead launcher orphans them.
# An inherited variable still identifies them.
_MARKER = "PGASWATCH_PROCESS"
_SCRIPT = "PGASWATCH_SCRIPT"
NEVER_BEGAN = "did not get through start-up"


class Start(NamedTuple):
    """A launch must have begun after so many seconds."""

    seconds: float
    has_begun: Callable[[], bool]


@dataclass(frozen=True)
class Outcome:
    exit_status: int | None
    """None when the time limit ended the command."""
    timeout: float
    log: Path
    never_began: bool = False
    """Whether the shorter limit on its start ended it."""

    @property
    def succeeded(self) -> bool:
        return self.exit_status == 0

    @property
    def timed_out(self) -> bool:
        return self.exit_status is None

    def describe(self, what: str) -> str:
        """One line on how `what` ended, then the tail of its log."""
        if self.exit_status is None:
            ending = (
                f"{NEVER_BEGAN if self.never_began else 'did not finish'} within {self.timeout:g} s"
            )
        elif self.exit_status < 0:
            ending = f"was killed by signal {-self.exit_status}"
        else:
            ending = f"exited with status {self.exit_status}"
        return f"{what} {ending}\n{log_tail(self.log)}".strip()


def bash(script: str, env: Variables) -> tuple[list[str], Variables]:
    """The command and variables for a script of the operator's, which stops at its first error.

    The script may hold a secret, and every user of the host can read a command line.
    """
    command = ["bash", "-e", "-o", "pipefail", "-c", f'eval "unset {_SCRIPT}; ${_SCRIPT}"']
    return command, {**env, _SCRIPT: script}


def parallel_jobs() -> int:
    """How many compilers to run at once: a core and 2 GB each, and few on a shared login node."""
    by_memory = psutil.virtual_memory().total // 2_000_000_000
    return max(min(len(os.sched_getaffinity(0)), by_memory, 16), 1)


def log_tail(log: Path) -> str:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _TAIL_BYTES - _LONGEST_SECRET_BYTES))
        text = file.read().decode(errors="replace").replace("\0", "")
    return "\n".join(mask(text)[-_TAIL_BYTES:].splitlines()[-_TAIL_LINES:])


def child_environment(env: Variables) -> dict[str, str]:
    """This process's environment and `env`, less the upload token.

    The code that a child runs comes from the commits under test, and its logs are published.
    """
    return environment_with({**env, "PATH": search_path(env), "PGASWATCH_TOKEN": None})


def output_of(command: Sequence[str], env: Variables, given: str = "") -> str:
    """Of a quick tool, in English. Raises `CalledProcessError` if it fails."""
    return subprocess.run(
        [require_program(command[0], env), *command[1:]],
        input=given,
        env=child_environment({**env, "LC_ALL": "C"}),
        capture_output=True,
        errors="replace",
        check=True,
    ).stdout


def run_logged(
    command: Sequence[str | Path],
    *,
    log: Path,
    timeout: float,
    cwd: Path | None = None,
    env: Variables = NO_VARIABLES,
    stdout: Path | None = None,
    progress: str | None = None,
    is_launch: bool = False,
    start: Start | None = None,
) -> Outcome:
    """Appends the command's output to `log`, or only its errors when `stdout` names a file.

    With `progress`, a long command shows its newest line of output now and then, under that title.
    With `is_launch`, a launcher that hangs after its ranks failed is ended, with a rank's status.
    """
    raise_if_interrupted()
    marker = uuid.uuid4().hex
    environment = child_environment({**env, _MARKER: marker})
    log.parent.mkdir(parents=True, exist_ok=True)
    for file in filter(None, (log, stdout)):
        file.touch(0o600)
    with ExitStack() as files:
        log_file = files.enter_context(log.open("ab", buffering=0))
        try:
            process = subprocess.Popen(
                command,
                cwd=cwd,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=files.enter_context(stdout.open("wb")) if stdout else log_file,
                stderr=log_file,
                start_new_session=True,
            )
        except OSError as error:
            log_file.write(f"cannot start {command[0]}: {error.strerror}\n".encode())
            return Outcome(127, timeout, log)
        try:
            outcome = _supervise(process, timeout, progress, log, is_launch, start)
            _end_all(process, marker)
        except BaseException:
            # An interruption may also come in the middle of the clean-up above.
            _end_all(process, marker)
            raise
    return outcome


def _waiting_for(process: subprocess.Popen[bytes]) -> Callable[[float], int | None]:
    """`Popen.wait` with a timeout polls, and so adds up to 50 ms to every launch."""

    def watch() -> None:
        with suppress(ChildProcessError):
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)

    def wait(timeout: float) -> int | None:
        watcher.join(timeout)
        return process.poll()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    return wait


def _supervise(
    process: subprocess.Popen[bytes],
    timeout: float,
    title: str | None,
    log_file: Path,
    is_launch: bool,
    start: Start | None,
) -> Outcome:
    started = last_seen = time.monotonic()
    now, deadline, remains, reminders = started, started + timeout, None, Reminders()
    wait = _waiting_for(process)
    while (status := wait(min(_SECONDS_BETWEEN_CHECKS, deadline - now))) is None:
        raise_if_interrupted()
        now = time.monotonic()
        if start and now - started >= min(start.seconds, timeout):
            if not start.has_begun():
                return Outcome(None, min(start.seconds, timeout), log_file, never_began=True)
            start = None
        if now >= deadline:
            break
        if is_launch and now - last_seen >= _SECONDS_TO_BE_STUCK:
            earlier, remains, last_seen = remains, remains_of(process.pid), now
            if remains and remains == earlier:
                with log_file.open("a") as file:
                    file.write("pgaswatch ended the launcher, which hung after its ranks failed\n")
                return Outcome(remains.exit_status, timeout, log_file)
        if title and reminders.is_due():
            newest = printable(log_tail(log_file).strip().rpartition("\n")[2])[:100]
            log(f"  {title}, {now - started:.0f} s so far{': ' if newest else ''}{newest}")
    return Outcome(status, timeout, log_file)


def _end_all(process: subprocess.Popen[bytes], marker: str) -> None:
    if process.poll() is None:
        # A launcher that is asked first removes its shared-memory files.
        os.killpg(process.pid, signal.SIGTERM)
        _waiting_for(process)(_GRACE_SECONDS)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    # A killed rank takes a moment to go, and must not share a core with the next launch.
    deadline = time.monotonic() + _GRACE_SECONDS
    while _kill_marked(marker) and time.monotonic() < deadline:
        time.sleep(0.02)


def _kill_marked(marker: str) -> bool:
    """Whether there was any process to kill."""
    found = False
    for candidate in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if candidate.environ().get(_MARKER) == marker:
                candidate.kill()
                found = True
    return found
