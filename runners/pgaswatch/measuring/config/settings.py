"""The keys of the runner's config file. docs/runner.md and docs/cluster.md describe each key."""

import re
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from pgaswatch.batch.suite import catalogue
from pgaswatch.documents.runs import Better, Count, Message, Name, ProjectName
from pgaswatch.documents.sizes import Size
from pgaswatch.errors import InputError
from pgaswatch.statistics.constants import USUAL_LAUNCHES
from pgaswatch.system.runtimes.custom import CUSTOM, KINDS
from pgaswatch.system.text.validation import FILE_NAME, VARIABLE_NAME

SchedulerKind = Literal["local", "slurm", "pbs", "lsf", "flux"]

Seconds = Annotated[float, Field(gt=0, le=30 * 86_400)]
Amount = Annotated[float, Field(gt=0, le=1e9)]
Text = Annotated[Message, Field(min_length=1)]
Words = Annotated[list[Text], Field(min_length=1)]
VariableName = Annotated[str, Field(pattern=VARIABLE_NAME)]
FileName = Annotated[str, Field(pattern=FILE_NAME, max_length=100)]
_each_once = AfterValidator(lambda items: list(dict.fromkeys(items)))


def _fits_a_batch_script(text: str) -> str:
    if re.search(r'["\\\r\n]', text):
        raise ValueError("a batch script's directive can hold no quote, backslash or line break")
    return text


def _adaptive_or_a_count(launches: object) -> object:
    """A union's own error would name only one of its two forms."""
    if launches != "adaptive" and not (type(launches) is int and 0 < launches < 2**31):
        raise ValueError('write "adaptive", or a whole number from 1 without quotes')
    return launches


Launches = Annotated[Literal["adaptive"] | Count, BeforeValidator(_adaptive_or_a_count)]


def _doubling(ranks: object) -> object:
    """Reads "4..48" as 4, 8, 16, 32, 48."""
    if not isinstance(ranks, str):
        return ranks
    ends = re.fullmatch(r"\s*([0-9]{1,9})\s*\.\.\s*([0-9]{1,9})\s*", ranks)
    if not ends or not 0 < int(ends[1]) <= int(ends[2]):
        raise ValueError('write a list, or a sweep such as "1..256"')
    first, last = int(ends[1]), int(ends[2])
    return [first << step for step in range(31) if first << step < last] + [last]


def _known_runtime(name: str) -> str:
    if name not in KINDS:
        *others, last = map(repr, KINDS)
        raise ValueError(f"input should be {', '.join(others)} or {last}")
    return name


def _written_as_text(name: object) -> object:
    if isinstance(name, float):
        raise ValueError('write it in quotes, or "4.10" would be read as 4.1')
    return name


def _named(dependency: object) -> object:
    return {"name": dependency} if isinstance(dependency, str) else dependency


Directive = Annotated[Name, AfterValidator(_fits_a_batch_script)]
Ranks = Annotated[list[Count], Field(min_length=1), BeforeValidator(_doubling), _each_once]


class Scale(NamedTuple):
    ranks: int
    nodes: int


class ConfigSection(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class ReleaseConfig(ConfigSection):
    name: Annotated[Name, BeforeValidator(_written_as_text)]
    prefix: Path | None = None
    modules: list[Name] = Field(default=[])


class DependencyConfig(ConfigSection):
    name: Name
    version: Text | None = None
    """A command that prints it. None for a library that pgaswatch knows how to ask."""


class RuntimeConfig(ConfigSection):
    kind: Annotated[str, AfterValidator(_known_runtime)]
    repository: Message = ""
    branch: Name | None = None
    build: list[Text] = Field(default=[])
    releases: list[ReleaseConfig] = Field(default=[])
    dependencies: list[Annotated[DependencyConfig, BeforeValidator(_named)]] = Field(default=[])
    skip_submodules: list[Text] = Field(default=[])
    incremental: bool = False
    build_timeout: Seconds = 3_600
    cache_gigabytes: Amount = 20

    @property
    def is_custom(self) -> bool:
        return self.kind == CUSTOM.name


class CommandConfig(ConfigSection):
    name: FileName
    run: Text
    build: Text | None = None
    ranks: Ranks | None = None
    better: Better | None = None


class SuiteConfig(ConfigSection):
    families: Annotated[list[str], _each_once] = Field(default_factory=catalogue.families)
    variants: list[str] | None = Field(default=None, min_length=1)
    size: Size = "nightly"
    ranks: Ranks = Field(default=[1, 2])
    nodes: Ranks | None = None
    ranks_per_node: Count | None = None
    launches: Launches = "adaptive"
    skip_same_code: bool = True
    measure: Annotated[list[Literal["time", "instructions"]], Field(min_length=1)] = ["time"]
    launcher: Words | None = None
    launch_timeout: Seconds | None = None
    start_timeout: Seconds | None = None
    controls: bool = True
    control_launcher: Words | None = None
    folders: list[Path] = Field(default=[])
    commands: list[CommandConfig] = Field(default=[])

    @property
    def rounds(self) -> int:
        """How many launches of each commit a budget must allow for."""
        return USUAL_LAUNCHES if self.launches == "adaptive" else self.launches

    @property
    def launch_seconds(self) -> float:
        return self.launch_timeout or (6 * 3_600 if self.size == "paper" else 900)

    @property
    def all_families(self) -> list[str]:
        return list(dict.fromkeys([*self.families, *(folder.name for folder in self.folders)]))

    def variants_of(self, family: str, kind: str) -> list[str]:
        offered = catalogue.measured_variants(family, kind, self.folders)
        return [variant for variant in offered if self.variants is None or variant in self.variants]


class SettingConfig(ConfigSection):
    name: Name
    environment: dict[VariableName, Message] = Field(default={})
    launcher: Words | None = None


class SchedulerConfig(ConfigSection):
    kind: SchedulerKind = "local"
    account: Directive | None = None
    queue: Directive | None = None
    reservation: Directive | None = None
    constraint: Directive | None = None
    options: dict[FileName, Directive] = Field(default={})
    modules: list[Name] = Field(default=[])
    ranks_per_node: Count | None = None
    cores_per_rank: Count = 1
    exclusive: bool = True
    max_minutes: Annotated[float, Field(gt=0, le=30 * 1_440)] = 120
    poll_seconds: Seconds = 30
    jsrun: bool | None = None

    def scales_for(self, rank_counts: list[int]) -> list[Scale]:
        """Each on as few nodes as hold it."""
        return [Scale(ranks, -(-ranks // (self.ranks_per_node or ranks))) for ranks in rank_counts]


class BudgetConfig(ConfigSection):
    node_hours_per_day: Amount = 8
    node_hours_per_job: Amount = 2


class AgentConfig(ConfigSection):
    branches: list[Name] = Field(default=[])
    since: Name | None = None
    every: Count = 1
    job_refs: list[Name] | None = None
    pull_requests: bool = False
    pause_seconds: Seconds = 60


class RunnerConfig(ConfigSection):
    project: ProjectName
    machine: Name
    config: Name = "default"
    work_dir: Text | None = None
    runtime: RuntimeConfig
    suite: SuiteConfig = Field(default_factory=SuiteConfig)
    scheduler: SchedulerConfig = Field(default_factory=SchedulerConfig)
    budget: BudgetConfig = Field(default_factory=BudgetConfig)
    agent: AgentConfig = Field(default_factory=AgentConfig)
    environment: dict[VariableName, Message] = Field(default={})
    settings: list[SettingConfig] = Field(default=[])

    _folder: Path = Path()
    _whole: "RunnerConfig | None" = None

    @model_validator(mode="after")
    def _no_families_unless_the_suite_has_the_runtime(self) -> "RunnerConfig":
        if self.runtime.is_custom and "families" not in self.suite.model_fields_set:
            self.suite.families = []
        return self

    @property
    def folder(self) -> Path:
        """The folder that holds the config file."""
        return self._folder

    @property
    def whole(self) -> "RunnerConfig":
        """The file's own, whose work folder and builds all its settings share."""
        return self._whole or self

    @property
    def configs(self) -> list["RunnerConfig"]:
        """Those that the server sees."""
        return [self.under(setting) for setting in self.settings] or [self]

    def under(self, setting: SettingConfig) -> "RunnerConfig":
        is_named_alone = self.config in ("default", setting.name)
        launcher = setting.launcher or self.suite.launcher
        config = self.model_copy(
            update={
                "config": setting.name if is_named_alone else f"{self.config}-{setting.name}",
                "environment": self.environment | setting.environment,
                "suite": self.suite.model_copy(update={"launcher": launcher}),
                "settings": [],
            }
        )
        config._whole = self
        return config

    def setting(self, name: str) -> SettingConfig:
        settings = {setting.name: setting for setting in self.settings}
        if name not in settings:
            known = f"it has {', '.join(settings)}" if settings else "it has no [[settings]]"
            raise InputError(f"--setting: the config has none named {name!r}; {known}")
        return settings[name]

    def place_in(self, folder: Path) -> None:
        """Paths are relative to the file, so that cron can run it from anywhere."""
        self._folder = folder
        if self.work_dir:
            self.work_dir = str((folder / Path(self.work_dir).expanduser()).resolve())
        for release in self.runtime.releases:
            # Not resolved: a site's prefix is often a link, and its tools know only that path.
            release.prefix = release.prefix and folder / release.prefix.expanduser()
        if self.runtime.repository and not self.has_remote_repository:
            self.runtime.repository = str(folder / Path(self.runtime.repository).expanduser())
        self.suite.folders = [(folder / own.expanduser()).resolve() for own in self.suite.folders]

    @property
    def scales(self) -> list[Scale]:
        """Those of `suite.ranks`, and then those of `suite.nodes`."""
        suite = self.suite
        has_ranks = suite.nodes is None or "ranks" in suite.model_fields_set
        each = suite.ranks_per_node or self.scheduler.ranks_per_node or 1
        by_nodes = [Scale(nodes * each, nodes) for nodes in suite.nodes or []]
        by_ranks = self.scheduler.scales_for(suite.ranks if has_ranks else [])
        return list(dict.fromkeys([*by_ranks, *by_nodes]))

    @property
    def scripts(self) -> list[str]:
        """Every setting into which a password may have been written."""
        runtime, suite = self.runtime, self.suite
        texts = [
            runtime.repository,
            *runtime.build,
            *(dependency.version for dependency in runtime.dependencies),
            *(script for command in suite.commands for script in (command.build, command.run)),
            *(" ".join(words or []) for words in (suite.launcher, suite.control_launcher)),
        ]
        return [text for text in texts if text]

    @property
    def has_remote_repository(self) -> bool:
        return ":" in self.runtime.repository.partition("/")[0]
