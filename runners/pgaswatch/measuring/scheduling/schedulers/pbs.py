"""OpenPBS and PBS Professional."""

import re
import shlex
from collections.abc import Collection

from pgaswatch.measuring.scheduling.schedulers.scheduler import (
    FORGOTTEN,
    JOB_NAME,
    Answer,
    Resources,
    Scheduler,
    quoted_options,
)
from pgaswatch.system.environment import environment_with

_STATE = re.compile(r"^Job Id: (\d+)\S*\n(?:\s.*\n)*?\s+job_state = (\w)", re.MULTILINE)
_UNKNOWN = re.compile(r"Unknown Job Id (\d+)")
_IN_HISTORY = re.compile(r"(\d+)\S* Job has finished")


class Pbs(Scheduler):
    directive_prefix = "#PBS"
    submit_command = ("qsub",)
    job_id_pattern = r"^(\d+(?:\.\S+)?)$"
    final_states = frozenset({"F"})
    shows_variables = True

    def directives(self, resources: Resources) -> list[str]:
        config = self.config
        chunk = [
            f"ncpus={resources.ranks_per_node * config.cores_per_rank}",
            f"mpiprocs={resources.ranks_per_node}",
            # PBS would otherwise set OMP_NUM_THREADS to all of the node's cores.
            f"ompthreads={config.cores_per_rank}",
            *filter(None, [config.constraint]),
        ]
        # A reservation is a queue of its own.
        options = [("q", config.reservation or config.queue), ("A", config.account)]
        return [
            f"-N {JOB_NAME}",
            f"-l select={resources.nodes}:{':'.join(chunk)}",
            f"-l place=scatter:{'exclhost' if config.exclusive else 'shared'}",
            f"-l walltime={resources.minutes // 60:02}:{resources.minutes % 60:02}:00",
            "-V",
            "-r n",
            "-j oe",
            "-o /dev/null",
            *quoted_options("-{} {}", [*options, *config.options.items()]),
        ]

    def set_up(self) -> list[str]:
        """PBS starts a login shell, whose profile replaces the search paths that -V passed."""
        variables = environment_with(self.env)
        names = [name for name in ("PATH", "LD_LIBRARY_PATH") if name in variables]
        return [f"export {name}={shlex.quote(variables[name])}" for name in names]

    def status_command(self, job_ids: Collection[str]) -> list[str]:
        # Not -x, which is an error on a server that keeps no history.
        return ["qstat", "-f", *job_ids]

    def states(self, job_ids: Collection[str], answer: Answer) -> dict[str, str]:
        # By number alone, since qsub and qstat may write the server's name differently.
        by_number = {
            **dict.fromkeys(_UNKNOWN.findall(answer.errors), FORGOTTEN),
            **dict.fromkeys(_IN_HISTORY.findall(answer.errors), "F"),
            **dict(_STATE.findall(answer.output)),
        }
        numbers = {job_id: job_id.partition(".")[0] for job_id in job_ids}
        return {
            job_id: by_number[number] for job_id, number in numbers.items() if number in by_number
        }

    def cancel_command(self, job_id: str) -> list[str]:
        return ["qdel", job_id]
