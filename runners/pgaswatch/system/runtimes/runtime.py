"""What describes a kind of runtime."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class InfoCommand:
    """A program in a prefix's bin/ that prints how the runtime was built."""

    words: tuple[str, ...]
    patterns: Mapping[str, str]
    """For each fact, a regular expression whose first group is its value."""


@dataclass(frozen=True)
class PlacementHint:
    """Why a program stays on too few nodes, known by a string that it holds."""

    marker: bytes
    cause: str


PLAIN_LAUNCHER = ("{launcher}", "-n", "{ranks}")


@dataclass(frozen=True)
class Runtime:
    name: str
    """Also names its folder in each family, and its file in benchmarks/runtimes/."""
    wrappers: tuple[str, ...]
    """The names that its C++ compiler wrapper may have."""
    launchers: tuple[str, ...]
    header: str
    """By which `init` recognises a checkout."""
    detection_order: int
    """`init` tries the lowest first, since one runtime may ship another's header and tools."""

    layers: tuple[str, ...] = ()
    """The runtimes inside its installations. Their variants are measured along with its own."""
    suite_launcher: str | None = None
    """A script in the suite's folder, for an installation that has none of `launchers`."""
    variable_prefixes: tuple[str, ...] = ()
    """Of the variables that tune it. They are settings of a build, and reach every rank."""
    launcher_prefixes: tuple[str, ...] = ()
    """Of its launchers' variables. They are no secrets, but a scheduler sets some for each job."""
    run_time_prefixes: tuple[str, ...] = ()
    """Of the variables that only a running program or its launcher reads."""
    wrapper_prefixes: tuple[str, ...] = ()
    """Of the variables that its compiler wrapper reads, unseen by CMake."""
    compiler_variables: tuple[str, ...] = ()
    """With CC or CXX appended, each tells a wrapper which compiler to call."""

    multi_node_launcher: tuple[str, ...] = PLAIN_LAUNCHER
    placement_hints: tuple[PlacementHint, ...] = ()
    starts_without_own_launcher: bool = False
    """Whether a scheduler's launcher, such as srun, can start its programs."""
    forwarding_variable: str | None = None
    """Lists the variables that its launcher is to pass to other hosts, with ";" between them."""
    is_built_into_cray_compiler: bool = False
    heap_variables: tuple[str, ...] = ()
    """The names for the size of its shared heap. The runner sets the first."""
    launch_variables: Mapping[str, str] = field(default_factory=dict)
    """Defaults for every launch."""
    one_node_variables: Mapping[str, str] = field(default_factory=dict)
    """Further defaults when its own launcher starts all ranks on one node."""
    loopback_variables: Mapping[str, str] = field(default_factory=dict)
    """These keep such a launch off the network."""
    counting_variables: Mapping[str, str] = field(default_factory=dict)
    """For building the programs that a login node counts, where no network's spawner works."""

    info_commands: tuple[InfoCommand, ...] = ()
    """The first that a prefix has is asked."""
    ident_keywords: Mapping[str, str] = field(default_factory=dict)
    """For each fact, the keyword of a "$Keyword: value $" string in its programs."""
    dependencies: tuple[str, ...] = ()
    """What `init` writes as `runtime.dependencies`."""
