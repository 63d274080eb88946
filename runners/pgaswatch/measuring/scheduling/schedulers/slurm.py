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
        options = [
            ("partition", config.queue),
            ("account", config.account),
            ("reservation", config.reservation),
            ("constraint", config.constraint),
            *config.options.items(),
        ]
        return [
            f"--job-name={JOB_NAME}",
            f"--nodes={resources.nodes}",
            f"--ntasks={resources.ranks}",
            f"--ntasks-per-node={resources.ranks_per_node}",
            f"--cpus-per-task={config.cores_per_rank}",
            *(["--exclusive"] if config.exclusive else []),
            f"--time={resources.minutes}",
            "--export=ALL",
            # A batch runs only once, so a second start would wait in the queue for nothing.
            "--no-requeue",
            "--output=/dev/null",
            *quoted_options("--{}={}", options),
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
        options = self.config.options
        return [f"--clusters={options[key]}" for key in ("cluster", "clusters") if key in options]
