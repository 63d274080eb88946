"""Slurm, PBS, LSF and Flux, through PSI/J."""

import io
import subprocess
import sys
from datetime import timedelta
from functools import cached_property
from pathlib import Path

import psij
from psij.executors.batch.batch_scheduler_executor import (
    BatchSchedulerExecutor,
    BatchSchedulerExecutorConfig,
)
from psij.executors.batch.escape_functions import bash_escape
from psij.executors.batch.slurm import SlurmExecutorConfig, SlurmJobExecutor

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.plan import Plan
from pgaswatch.config.settings import SchedulerConfig
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.environment import Variables, environment_with

# For Python to start on a cold node, and for the batch to end by itself before it is killed.
_MARGIN = timedelta(minutes=1)
# Keep polling while the controller is down: its jobs continue when it is back.
_TOLERATED_POLLING_ERRORS = sys.maxsize


class _Slurm(SlurmJobExecutor):
    _NAME_ = "slurm"

    def parse_status_output(self, exit_code: int, out: str) -> dict[str, psij.JobStatus]:
        """PSI/J gives up on the whole list when any job's reason is new to it or has a space."""
        if exit_code == 0:
            rows = (line.split()[:2] for line in out.splitlines())
            out = "\n".join(f"{row[0]} {row[1]} NonZeroExitCode" for row in rows if len(row) == 2)
        return super().parse_status_output(exit_code, out)


class Queue:
    def __init__(self, config: SchedulerConfig, scripts: Path, env: Variables) -> None:
        self._environment = _job_environment(env)
        self._config = config
        self._scripts = scripts
        self._jobs: dict[str, psij.Job] = {}

    def submit(self, folder: BatchFolder, submission: str) -> str:
        """Returns the scheduler's id for the job."""
        job = self._job(folder.plan, folder.path, submission)
        try:
            self._executor.submit(job)
        except (psij.SubmitException, OSError) as error:
            cause = " ".join(str(error).split())
            raise PgaswatchError(f"{self._config.kind} refused the batch: {cause}") from None
        self._jobs[str(job.native_id)] = job
        return str(job.native_id)

    def is_over(self, job_id: str) -> bool:
        return self._attached(job_id).status.final

    def cancel(self, job_id: str) -> None:
        try:
            self._executor.cancel(self._attached(job_id))
        except psij.SubmitException as error:
            raise PgaswatchError(f"cannot cancel the batch job {job_id}: {error}") from None

    def forget(self, job_id: str) -> None:
        self._jobs.pop(job_id, None)

    def script(self, plan: Plan, path: Path) -> str:
        executor, job = self._executor, self._job(plan, path, "SUBMISSION")
        if not isinstance(executor, BatchSchedulerExecutor):
            return f"{self._config.kind} takes the job through its API, with no script"
        job.executor = executor
        text = io.StringIO()
        executor.generate_submit_script(job, executor._create_script_context(job), text)
        return "\n".join(line for line in text.getvalue().splitlines() if line.strip())

    def _attached(self, job_id: str) -> psij.Job:
        if job_id not in self._jobs:
            self._jobs[job_id] = psij.Job()
            self._executor.attach(self._jobs[job_id], job_id)
        return self._jobs[job_id]

    @cached_property
    def _executor(self) -> psij.JobExecutor:
        kind, seconds = self._config.kind, self._config.poll_seconds
        settings = SlurmExecutorConfig() if kind == "slurm" else BatchSchedulerExecutorConfig()
        settings.work_directory = self._scripts
        settings.queue_polling_interval = settings.initial_queue_polling_delay = seconds  # type: ignore[assignment]
        settings.queue_polling_error_threshold = _TOLERATED_POLLING_ERRORS
        try:
            executor = (
                _Slurm(config=settings)
                if isinstance(settings, SlurmExecutorConfig)
                else psij.JobExecutor.get_instance(kind, config=settings)
            )
        except ValueError as error:
            raise PgaswatchError(f"PSI/J cannot use {kind} here: {error}") from None
        if isinstance(executor, BatchSchedulerExecutor):
            executor._run_command = self._run_command  # type: ignore[method-assign]
        if generator := getattr(executor, "generator", None):
            generator.renderer.escape = self._escape
        return executor

    def _run_command(self, cmd: list[str]) -> str:
        """PSI/J's own can only pass on this process's environment, and a job inherits it."""
        done = subprocess.run(cmd, env=self._environment, capture_output=True, errors="replace")
        if done.returncode:
            message = "\n".join(filter(None, [done.stdout, done.stderr])) or "it gave no reason"
            raise subprocess.CalledProcessError(done.returncode, cmd, output=message)
        return done.stdout

    def _escape(self, value: object) -> str:
        """No shell reads a directive, so PSI/J's quotes would become part of `gpu&fast`."""
        config = self._config
        directives = [config.account, config.queue, config.reservation, config.constraint]
        is_directive = value in [*directives, *config.options.values()]
        return str(value) if is_directive else bash_escape(value)

    def _job(self, plan: Plan, path: Path, submission: str) -> psij.Job:
        config = self._config
        options = dict(config.options)
        if config.constraint:
            options["constraint"] = config.constraint
        longest = timedelta(seconds=plan.limit_seconds or 0) + _MARGIN
        spec = psij.JobSpec(
            name="pgaswatch",
            executable=sys.executable,
            arguments=["-m", "pgaswatch.batch", str(path), submission],
            stdout_path=BatchFolder(path).log.with_suffix(".out"),
            stderr_path=BatchFolder(path).log,
            resources=psij.ResourceSpecV1(
                node_count=plan.nodes,
                processes_per_node=max(
                    -(-launch.ranks // launch.nodes) for launch in plan.launches
                ),
                cpu_cores_per_process=config.cores_per_rank,
                exclusive_node_use=config.exclusive,
            ),
            attributes=psij.JobAttributes(
                duration=min(longest, max(timedelta(minutes=config.max_minutes), _MARGIN)),
                queue_name=config.queue,
                account=config.account,
                reservation_id=config.reservation,
                custom_attributes={f"{config.kind}.{key}": value for key, value in options.items()},
            ),
        )
        if not isinstance(self._executor, BatchSchedulerExecutor):
            # No submit command stands between, so the job itself must carry the environment.
            spec.inherit_environment, spec.environment = False, {**self._environment}
        return psij.Job(spec)


def _job_environment(env: Variables) -> dict[str, str]:
    """Without the token, and without the Slurm variables of a job that we run in (scrontab)."""
    return {
        name: value
        for name, value in environment_with(env).items()
        if name != "PGASWATCH_TOKEN"
        and (name.startswith("SLURM_CONF") or not name.startswith("SLURM_"))
    }
