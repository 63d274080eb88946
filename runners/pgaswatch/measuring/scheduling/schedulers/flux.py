"""Flux."""

import re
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

_UNKNOWN = re.compile(r"JobID (\S+) unknown")


class Flux(Scheduler):
    directive_prefix = "# flux:"
    # This starts an instance of Flux on the nodes, and runs the script once within it.
    submit_command = ("flux", "batch")
    job_id_pattern = r"^([fƒ]\w+)$"
    final_states = frozenset({"COMPLETED", "FAILED", "CANCELED", "TIMEOUT"})

    def directives(self, resources: Resources) -> list[str]:
        config = self.config
        options = [
            ("queue", config.queue),
            ("setattr=system.bank", config.account),
            ("requires", config.constraint),
            *config.options.items(),
        ]
        return [
            f"--job-name={JOB_NAME}",
            f"--nodes={resources.nodes}",
            f"--nslots={resources.ranks}",
            f"--cores-per-slot={config.cores_per_rank}",
            *(["--exclusive"] if config.exclusive else []),
            f"--time-limit={resources.minutes}m",
            "--output=/dev/null",
            *quoted_options("--{}={}", options),
        ]

    def status_command(self, job_ids: Collection[str]) -> list[str]:
        return ["flux", "jobs", "--no-header", "--format={id.f58} {status}", *map(_plain, job_ids)]

    def states(self, job_ids: Collection[str], answer: Answer) -> dict[str, str]:
        unknown = _UNKNOWN.findall(_plain(answer.errors))
        states = two_columns(_plain(answer.output)) | dict.fromkeys(unknown, FORGOTTEN)
        return {job_id: states[_plain(job_id)] for job_id in job_ids if _plain(job_id) in states}

    def cancel_command(self, job_id: str) -> list[str]:
        return ["flux", "cancel", _plain(job_id)]


def _plain(text: str) -> str:
    """An id begins with "ƒ" or "f", depending on the locale."""
    return text.replace("ƒ", "f")
