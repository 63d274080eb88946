"""What a batch is to launch."""

from typing import Literal
from uuid import UUID, uuid4

from pydantic import AliasChoices, BaseModel, Field, JsonValue

from pgaswatch.batch.machine_code.identity import Fingerprint
from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.commands import Command
from pgaswatch.batch.suite.launchers import with_nodes
from pgaswatch.documents.runs import Commit
from pgaswatch.documents.sizes import Size
from pgaswatch.job_documents import Suspect
from pgaswatch.statistics.constants import MOST_ROUNDS, RISK
from pgaswatch.statistics.experiments.bisection import BisectionExperiment
from pgaswatch.statistics.experiments.comparison import ComparisonExperiment
from pgaswatch.statistics.experiments.further_launches import Timings

Purpose = Literal["sweep", "trial", "compare", "bisect", "rank", "profile"]
"""A "sweep" measures commits for the history. A "trial" does the same, and is not kept.

A "rank" launches one commit under several values of a variable.
"""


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
    counts: bool = False
    """Whether it counts instructions, in place of timing."""
    selectors: list[str] = []
    """Of the series to measure. With none, it measures all."""
    config: str | None = None
    """If it is one of `[[settings]]`. A control serves them all, and has none."""

    @property
    def qualified_program(self) -> str:
        return f"{self.program}@{self.config}" if self.config else self.program

    @property
    def ranks_per_node(self) -> int:
        return -(-self.ranks // self.nodes)


class Setting(BaseModel):
    """One of several ways in which a batch launches the same builds."""

    variables: dict[str, str]
    facts: dict[str, JsonValue]
    """In place of the plan's `settings`."""
    launcher: list[str] | None = None


class BuiltCommit(BaseModel):
    """A commit, and what was built from it."""

    commit: Commit
    branch: str
    programs: dict[str, Program | Command]
    compiler: str | None = None
    name: str | None = None
    """A release's name or a tag."""
    variables: dict[str, str | None] = {}
    """For its launches, on top of the plan's."""
    runtime: dict[str, str] = {}
    dependencies: dict[str, str] = {}
    defaults: dict[str, str] = {}
    fingerprints: dict[str, Fingerprint] = {}
    """By benchmark, and by program."""
    left_out: list[str] = []
    """The benchmarks that this batch does not launch with it."""
    is_anchor: bool = False
    """It was measured before, and is launched only to tie this batch to that one."""

    by_config: dict[str, "BuiltCommit"] = {}
    """Under each of several settings, which may need programs of their own, as a conduit does."""
    config: str | None = None
    """In a comparison of settings, the one that all its launches have."""

    def under(self, config: str | None) -> "BuiltCommit":
        return self.by_config.get(config or "", self)

    @property
    def label(self) -> str:
        return self.name or self.commit.hash[:7]

    def takes(self, launch: Launch) -> bool:
        return launch.benchmark not in self.left_out

    def has_same_code(self, other: "BuiltCommit", name: str) -> bool:
        own = self.fingerprints.get(name)
        return own is not None and own == other.fingerprints.get(name)

    @property
    def can_launch(self) -> bool:
        return any(not program.failure for program in self.all_programs)

    @property
    def all_programs(self) -> list[Program | Command]:
        builds = self.by_config.values() or [self]
        return [program for build in builds for program in build.programs.values()]


class Plan(BaseModel):
    id: UUID = Field(default_factory=uuid4)
    purpose: Purpose
    # "subjects" in the batch folders of the first release.
    builds: list[BuiltCommit] = Field(validation_alias=AliasChoices("builds", "subjects"))
    launches: list[Launch]
    controls: dict[str, Program] = {}
    order: list[int] = [0]
    """Which build each turn launches, unless an experiment decides. Each turn makes one run."""
    baseline_branch: str | None = None
    """If set, the timings of this branch's commits are kept as baselines for later batches."""
    baselines: list[list[list[Timings]]] = []
    """For each launch, those of earlier commits. With them, a turn may leave launches out."""
    fixed_rounds: int | None = None
    """With baselines: how often each new commit is launched, if its timings are not to decide."""
    seed: int | None = None
    """Of the layouts. The programs of earlier releases take none."""
    suspects: list[Suspect] = []
    risk: float = RISK
    metrics: list[str] = []
    most_rounds: int = MOST_ROUNDS

    size: Size
    variables: dict[str, str]
    launch_timeout: float
    start_timeout: float | None = None
    settings: dict[str, JsonValue]
    """The config's part of each run's environment."""
    by_config: dict[str, Setting] = {}

    expected_seconds: float
    limit_seconds: float | None

    @property
    def nodes(self) -> int:
        return max(launch.nodes for launch in self.launches)

    @property
    def is_experiment(self) -> bool:
        return self.purpose in ("compare", "bisect")

    @property
    def counts(self) -> bool:
        """Counts do not depend on other work, so such a plan needs no allocation."""
        return all(launch.counts for launch in self.launches)

    @property
    def expected_node_hours(self) -> float:
        return self.expected_seconds * self.nodes / 3_600

    @property
    def all_programs(self) -> list[Program | Command]:
        own = (program for build in self.builds for program in build.all_programs)
        return [*self.controls.values(), *own]

    def program(self, build: int, launch: Launch) -> Program | Command:
        own = self.builds[build].under(launch.config).programs
        return (self.controls if launch.control else own)[launch.program]

    def variables_of(self, build: int, launch: Launch) -> dict[str, str | None]:
        if launch.control:
            return {**self.variables}
        own = self.builds[build].under(launch.config)
        setting = self.by_config.get(own.config or launch.config or "")
        return {**self.variables, **(setting.variables if setting else {}), **own.variables}

    def launcher_of(self, build: int, launch: Launch) -> list[str] | None:
        setting = self.by_config.get(self.builds[build].config or "")
        if setting is None or setting.launcher is None or launch.counts:
            return launch.launcher
        return with_nodes(setting.launcher, launch.ranks, launch.nodes)

    def facts_of(self, config: str | None) -> dict[str, JsonValue]:
        return setting.facts if (setting := self.by_config.get(config or "")) else self.settings

    def comparison(self) -> ComparisonExperiment:
        return ComparisonExperiment(
            len(self.launches),
            self.suspects,
            self.risk,
            self.metrics,
            self.most_rounds,
            self.counts,
        )

    def bisection(self) -> BisectionExperiment:
        return BisectionExperiment(len(self.builds), len(self.launches), self.suspects[0])
