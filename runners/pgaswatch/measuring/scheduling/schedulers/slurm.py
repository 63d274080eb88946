"""Slurm."""

import os
from collections.abc import Collection

from pgaswatch.measuring.scheduling.schedulers.scheduler import (
    FORGOTTEN,
    JOB_NAME,
    Answer,
    Resources,
    Scheduler,
    quoted_options,
    two_columns,
)
from pgaswatch.system.environment import environment_with

_ABOUT_THREADS = {"threads-per-core", "ntasks-per-core", "hint", "extra-node-info"}
_ALWAYS_OURS = {"JOB_NAME", "TIMELIMIT", "EXPORT", "OUTPUT", "ERROR", "REQUEUE", "EXCLUSIVE"}
_ALWAYS_OURS |= {"ARRAY_INX", "WAIT", "OVERCOMMIT", "HINT", "THREADS_PER_CORE"}


class Slurm(Scheduler):
    directive_prefix = "#SBATCH"
    submit_command = ("sbatch", "--parsable")
    job_id_pattern = r"^(\d+)(?:;\S+)?$"
    final_states = frozenset(
        {"COMPLETED", "CANCELLED", "FAILED", "TIMEOUT", "DEADLINE", "PREEMPTED"}
        | {"NODE_FAIL", "BOOT_FAIL", "OUT_OF_MEMORY"}
    )

    def directives(self, resources: Resources) -> list[str]:
        config = self.config
        has_threads = not _ABOUT_THREADS.isdisjoint(config.options)
        return [
            f"--job-name={JOB_NAME}",
            f"--nodes={resources.nodes}",
            f"--ntasks={resources.ranks}",
            f"--ntasks-per-node={resources.ranks_per_node}",
            f"--cpus-per-task={config.cores_per_rank}",
            # To Slurm a hardware thread is a CPU, and it would give two ranks those of one core.
            *([] if has_threads else ["--threads-per-core=1"]),
            *(["--exclusive"] if config.exclusive else []),
            f"--time={resources.minutes}",
            "--export=ALL",
            # A batch runs only once, so a second start would wait in the queue for nothing.
            "--no-requeue",
            "--output=/dev/null",
            *quoted_options("--{}={}", self._options()),
        ]

    def overrides_a_directive(self, variable: str) -> bool:
        """sbatch prefers its variables to a script. Those for what the config leaves open stay."""
        chosen = {name.upper().replace("-", "_") for name, value in self._options() if value}
        option = variable.removeprefix("SBATCH_")
        return option != variable and option.removesuffix("_PER_NODE") in _ALWAYS_OURS | chosen

    def _options(self) -> list[tuple[str, str | None]]:
        config, options = self.config, dict(self.config.options)
        # As an option, so that the job is also looked for where it went.
        inherited = environment_with(self.env).get("SBATCH_CLUSTERS")
        clusters = options.pop("cluster", None) or options.pop("clusters", None) or inherited
        return [
            ("partition", config.queue),
            ("account", config.account),
            ("reservation", config.reservation),
            ("constraint", config.constraint),
            ("clusters", clusters),
            *options.items(),
        ]

    def status_command(self, job_ids: Collection[str]) -> list[str]:
        # Not --jobs, with which a job that Slurm has forgotten is an error like any other.
        selection = [f"--user={os.getuid()}", "--all", "--states=all", *self._cluster()]
        return ["squeue", "--noheader", "--format=%i %T", *selection]

    def states(self, job_ids: Collection[str], answer: Answer) -> dict[str, str]:
        if answer.exit_status:
            return {}
        listed = two_columns(answer.output)
        return {job_id: listed.get(job_id, FORGOTTEN) for job_id in job_ids}

    def cancel_command(self, job_id: str) -> list[str]:
        return ["scancel", "--quiet", *self._cluster(), job_id]

    def _cluster(self) -> list[str]:
        return [f"--clusters={names}" for names in [dict(self._options())["clusters"]] if names]
