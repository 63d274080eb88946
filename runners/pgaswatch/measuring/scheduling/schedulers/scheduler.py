"""What the queue needs to know of a scheduler."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pgaswatch.measuring.config.settings import SchedulerConfig
from pgaswatch.system.environment import Variables

JOB_NAME = "pgaswatch"
# The state of a job that has left the scheduler's records.
FORGOTTEN = "no longer listed"


@dataclass(frozen=True)
class Resources:
    nodes: int
    ranks_per_node: int
    minutes: int

    @property
    def ranks(self) -> int:
        return self.nodes * self.ranks_per_node


@dataclass(frozen=True)
class Answer:
    """What one of the scheduler's commands did."""

    exit_status: int
    output: str
    errors: str

    @property
    def message(self) -> str:
        return " ".join(f"{self.output} {self.errors}".split()) or "it gave no reason"


class Scheduler(ABC):
    directive_prefix: ClassVar[str]
    submit_command: ClassVar[tuple[str, ...]]
    """It reads the script from standard input."""
    job_id_pattern: ClassVar[str]
    """Its first group is the id in the submit command's output."""
    final_states: ClassVar[frozenset[str]]
    """A job in any other state is awaited, also in one that a later version adds."""
    shows_variables: ClassVar[bool] = False
    """Whether other users can read the environment that a job was submitted with."""

    def __init__(self, config: SchedulerConfig, env: Variables) -> None:
        self.config, self.env = config, env

    @abstractmethod
    def directives(self, resources: Resources) -> list[str]: ...

    def overrides_a_directive(self, variable: str) -> bool:
        return False

    def set_up(self) -> list[str]:
        """Shell commands for the script to run first."""
        return []

    @abstractmethod
    def status_command(self, job_ids: Collection[str]) -> list[str]: ...

    @abstractmethod
    def states(self, job_ids: Collection[str], answer: Answer) -> dict[str, str]:
        """Leaves out a job of which the answer says nothing, as when the scheduler is down."""

    @abstractmethod
    def cancel_command(self, job_id: str) -> list[str]: ...


def quoted_options(form: str, options: Sequence[tuple[str, str | None]]) -> list[str]:
    """`form` joins a name and its value. The config allows a value no quote or backslash."""
    return [form.format(name, f'"{value}"') for name, value in options if value]


def two_columns(text: str) -> dict[str, str]:
    rows = (line.split() for line in text.splitlines())
    return {row[0]: row[1] for row in rows if len(row) >= 2}
