"""What a batch is to launch."""

from typing import Literal
from uuid import UUID, uuid4

from pydantic import BaseModel, Field, JsonValue

from pgaswatch.documents import Commit
from pgaswatch.experiments.bisecting import Bisecting
from pgaswatch.experiments.comparing import FALSE_ALARM_RISK, Comparing
from pgaswatch.job_documents import Suspect
from pgaswatch.suite.build import Program
from pgaswatch.suite.commands import Command
from pgaswatch.suite.runtimes import Size

Purpose = Literal["sweep", "trial", "compare", "bisect"]
"""A trial is a sweep of one turn that is not kept."""


class Launch(BaseModel):
    """One start of one program, the same for every commit."""

    program: str
    benchmark: str
    variants: list[str]
    ranks: int
    nodes: int
    control: bool = False
    launcher: list[str] | None = None
    """None for the runtime's own, on one machine."""


class Subject(BaseModel):
    """A commit, and what was built from it."""

    commit: Commit
    branch: str
    programs: dict[str, Program | Command]
    compiler: str | None = None
    name: str | None = None
    """A release's name or a tag."""
    variables: dict[str, str] = {}
    """For its launches, on top of the plan's."""
    runtime: dict[str, str] = {}
    dependencies: dict[str, str] = {}

    @property
    def label(self) -> str:
        return self.name or self.commit.hash[:7]

    @property
    def can_launch(self) -> bool:
        return any(not program.failure for program in self.programs.values())


class Plan(BaseModel):
    id: UUID = Field(default_factory=uuid4)
    purpose: Purpose
    subjects: list[Subject]
    launches: list[Launch]
    controls: dict[str, Program] = {}
    order: list[int] = [0]
    """Of a sweep: whose turn it is. Each turn makes one run."""
    suspects: list[Suspect] = []
    risk: float = FALSE_ALARM_RISK

    size: Size
    variables: dict[str, str]
    launch_timeout: float
    settings: dict[str, JsonValue]
    """The config's part of each run's environment."""

    expected_seconds: float
    limit_seconds: float | None

    @property
    def nodes(self) -> int:
        return max(launch.nodes for launch in self.launches)

    @property
    def expected_node_hours(self) -> float:
        return self.expected_seconds * self.nodes / 3_600

    @property
    def all_programs(self) -> list[Program | Command]:
        own = (program for subject in self.subjects for program in subject.programs.values())
        return [*self.controls.values(), *own]

    def program(self, subject: int, launch: Launch) -> Program | Command:
        return (self.controls if launch.control else self.subjects[subject].programs)[
            launch.program
        ]

    def comparing(self) -> Comparing:
        return Comparing(len(self.launches), self.suspects, self.risk)

    def bisecting(self) -> Bisecting:
        return Bisecting(len(self.subjects), len(self.launches), self.suspects[0])
