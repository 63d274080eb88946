"""Submits, watches and cancels batch jobs, through the scheduler's own commands."""

import math
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.plan import Plan
from pgaswatch.errors import PgaswatchError
from pgaswatch.measuring.config.settings import SchedulerConfig, SchedulerKind
from pgaswatch.measuring.scheduling.schedulers.flux import Flux
from pgaswatch.measuring.scheduling.schedulers.lsf import Lsf
from pgaswatch.measuring.scheduling.schedulers.pbs import Pbs
from pgaswatch.measuring.scheduling.schedulers.scheduler import (
    FORGOTTEN,
    Answer,
    Resources,
    Scheduler,
)
from pgaswatch.measuring.scheduling.schedulers.slurm import Slurm
from pgaswatch.system.disk import write_atomically
from pgaswatch.system.environment import Variables, environment_with
from pgaswatch.system.text.progress import log
from pgaswatch.system.text.redaction import is_secret

# In the order in which `init` looks for them. Slurm may come with a qsub or bsub of its own.
SCHEDULERS: dict[SchedulerKind, type[Scheduler]] = {
    "slurm": Slurm,
    "lsf": Lsf,
    "pbs": Pbs,
    "flux": Flux,
}
# For Python to start on a cold node, and for the batch to end by itself before it is killed.
_MARGIN_MINUTES = 1
# LSF's commands wait for ever while its daemon is down.
_COMMAND_SECONDS = 300


class Queue:
    def __init__(self, config: SchedulerConfig, env: Variables) -> None:
        self._config = config
        self._scheduler = SCHEDULERS[config.kind](config, env)
        self._environment = {
            name: value
            for name, value in _job_environment(env).items()
            if not self._scheduler.overrides_a_directive(name)
        }
        self._withheld = {
            name: self._environment.pop(name)
            for name, value in list(self._environment.items())
            if self._scheduler.shows_variables and name.isidentifier() and is_secret(name, value)
        }
        self._states: dict[str, str] = {}
        self._next_poll = -math.inf
        self._is_answering = True

    def submit(self, folder: BatchFolder, submission: str) -> str:
        """Returns the scheduler's id for the job."""
        script = self.script(folder.plan, folder.path, submission)
        write_atomically(folder.path / "script.sh", script)
        if self._withheld:
            exports = (
                f"export {name}={shlex.quote(text)}\n" for name, text in self._withheld.items()
            )
            write_atomically(folder.withheld, "".join(exports))
        answer = self._run(self._scheduler.submit_command, script)
        found = re.search(self._scheduler.job_id_pattern, answer.output, re.MULTILINE)
        if answer.exit_status or not found:
            raise PgaswatchError(f"{self._config.kind} refused the batch: {answer.message}")
        self._states[found[1]] = ""
        return found[1]

    def is_over(self, job_id: str) -> bool:
        """Asks about all jobs at once, and at most every `scheduler.poll_seconds`."""
        if job_id not in self._states or time.monotonic() >= self._next_poll:
            self._states.setdefault(job_id, "")
            self._poll()
        return self._has_ended(job_id)

    def cancel(self, job_id: str) -> None:
        answer = self._run(self._scheduler.cancel_command(job_id))
        if answer.exit_status:
            # The job may have ended by itself just before.
            self._next_poll = -math.inf
            if not self.is_over(job_id):
                raise PgaswatchError(f"cannot cancel the batch job {job_id}: {answer.message}")

    def forget(self, job_id: str) -> str | None:
        """Returns the job's final state, if the scheduler has reported one."""
        state = self._states.pop(job_id, None)
        return state if state in self._scheduler.final_states else None

    def script(self, plan: Plan, path: Path, submission: str = "SUBMISSION") -> str:
        scheduler, log_file = self._scheduler, BatchFolder(path).log
        directives = scheduler.directives(self._resources(plan))
        command = shlex.join([sys.executable, "-m", "pgaswatch.batch", str(path), submission])
        output, errors = (
            shlex.quote(str(file)) for file in (log_file.with_suffix(".out"), log_file)
        )
        lines = [
            "#!/bin/bash",
            *(f"{scheduler.directive_prefix} {directive}" for directive in directives),
            *scheduler.set_up(),
            *([f". {shlex.quote(str(BatchFolder(path).withheld))}"] if self._withheld else []),
            f"exec {command} </dev/null >>{output} 2>>{errors}",
        ]
        return "".join(f"{line}\n" for line in lines)

    def _resources(self, plan: Plan) -> Resources:
        wanted = math.ceil((plan.limit_seconds or 0) / 60) + _MARGIN_MINUTES
        return Resources(
            nodes=plan.nodes,
            ranks_per_node=max(launch.ranks_per_node for launch in plan.launches),
            minutes=max(min(wanted, math.floor(self._config.max_minutes)), 1),
        )

    def _has_ended(self, job_id: str) -> bool:
        state = self._states[job_id]
        return state == FORGOTTEN or state in self._scheduler.final_states

    def _poll(self) -> None:
        """A scheduler that does not answer is waited for: its jobs go on when it is back."""
        if not (awaited := [job_id for job_id in self._states if not self._has_ended(job_id)]):
            return
        answer = self._run(self._scheduler.status_command(awaited))
        states = self._scheduler.states(awaited, answer)
        if self._is_answering and not states:
            log(f"{self._config.kind} gives no state of its jobs; still waiting: {answer.message}")
        self._is_answering = bool(states)
        self._states |= states
        self._next_poll = time.monotonic() + self._config.poll_seconds

    def _run(self, command: Sequence[str], script: str = "") -> Answer:
        try:
            done = subprocess.run(
                command,
                input=script,
                env=self._environment,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_COMMAND_SECONDS,
            )
        except OSError as error:
            return Answer(127, "", f"cannot start {command[0]}: {error.strerror}")
        except subprocess.TimeoutExpired:
            return Answer(1, "", f"{command[0]} did not answer within {_COMMAND_SECONDS} s")
        return Answer(done.returncode, done.stdout, done.stderr)


def _job_environment(env: Variables) -> dict[str, str]:
    """Without the token, the variables of a job that we run in (scrontab), and squeue's filters."""
    return {
        name: value
        for name, value in environment_with(env).items()
        if name != "PGASWATCH_TOKEN"
        and (name.startswith("SLURM_CONF") or not name.startswith(("SLURM_", "SQUEUE_")))
    }
