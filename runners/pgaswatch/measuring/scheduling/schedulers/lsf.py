"""IBM Spectrum LSF."""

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
from pgaswatch.system.programs import find_program

_UNKNOWN = re.compile(r"Job <(\d+)> is not found")


class Lsf(Scheduler):
    directive_prefix = "#BSUB"
    # bsub reads directives only from standard input.
    submit_command = ("bsub",)
    job_id_pattern = r"^Job <(\d+)> is submitted"
    final_states = frozenset({"DONE", "EXIT"})

    def directives(self, resources: Resources) -> list[str]:
        config = self.config
        options = [("q", config.queue), ("P", config.account), ("U", config.reservation)]
        return [
            f"-J {JOB_NAME}",
            *self._placement(resources),
            f"-W {resources.minutes // 60}:{resources.minutes % 60:02}",
            "-rn",
            "-o /dev/null",
            *quoted_options("-{} {}", [*options, *config.options.items()]),
        ]

    def _placement(self, resources: Resources) -> list[str]:
        config = self.config
        selection = [f"select[{config.constraint}]"] if config.constraint else []
        has_jsrun = find_program("jsrun", env=self.env) if config.jsrun is None else config.jsrun
        if has_jsrun:
            # Such a site gives out whole nodes, and refuses -n beside -nnodes.
            return [f"-nnodes {resources.nodes}", *(f'-R "{part}"' for part in selection)]
        requirements = [*selection, f"span[ptile={resources.ranks_per_node}]"]
        if config.cores_per_rank > 1:
            requirements.append(f"affinity[core({config.cores_per_rank})]")
        exclusive = ["-x"] if config.exclusive else []
        return [f"-n {resources.ranks}", f'-R "{" ".join(requirements)}"', *exclusive]

    def status_command(self, job_ids: Collection[str]) -> list[str]:
        return ["bjobs", "-a", "-noheader", "-o", "jobid stat", *job_ids]

    def states(self, job_ids: Collection[str], answer: Answer) -> dict[str, str]:
        unknown = _UNKNOWN.findall(answer.output + answer.errors)
        states = two_columns(answer.output) | dict.fromkeys(unknown, FORGOTTEN)
        return {job_id: states[job_id] for job_id in job_ids if job_id in states}

    def cancel_command(self, job_id: str) -> list[str]:
        return ["bkill", job_id]
