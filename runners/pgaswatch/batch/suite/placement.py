"""Where a launch really ran, and the command that started it."""

import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.output import Host, Output, parse_output
from pgaswatch.system.allocation import current_allocation
from pgaswatch.system.environment import Variables
from pgaswatch.system.runtimes.registry import RUNTIMES
from pgaswatch.system.text.secrets import mask

_RECORD_SUFFIX = ".record"
_MOST_HOSTS_NAMED = 4


class LaunchRecord(BaseModel):
    command: str
    variables: dict[str, str] = {}
    """Those that the runner chose. The config's own are left out, since they may be secret."""
    hosts: dict[str, int] = {}
    """The number of ranks on each. Empty if the program did not say."""
    binding: list[str] = []
    """The cores of each rank of a host, such as "0-1 2-3". Hosts that are alike share an entry."""
    shares_cores: bool = Field(default=False, exclude_if=lambda shares: not shares)


def record_command(printed: Path, command: Sequence[str], variables: Mapping[str, str]) -> None:
    """Beside the launch's output, and before it starts, so that a killed batch keeps it too."""
    record = LaunchRecord(
        command=_storable(shlex.join(map(mask, command))), variables=dict(variables)
    )
    printed.parent.mkdir(parents=True, exist_ok=True)
    printed.with_suffix(_RECORD_SUFFIX).write_text(record.model_dump_json(), encoding="utf-8")


def read_records(log_dir: Path) -> list[LaunchRecord]:
    """Oldest first. There are several if a launch crashed, lacked heap or was disturbed."""
    records = []
    files = log_dir.glob(f"*{_RECORD_SUFFIX}")
    for file in sorted(files, key=lambda file: (file.stat().st_mtime_ns, file.name)):
        # A host that died may have left either file unwritten.
        with suppress(FileNotFoundError, ValidationError):
            record = LaunchRecord.model_validate_json(file.read_bytes())
            printed = file.with_suffix(".out").read_text(encoding="utf-8", errors="replace")
            hosts = parse_output(printed).hosts
            record.hosts = {host.name: len(host.cores) for host in hosts}
            record.binding = list(dict.fromkeys(" ".join(host.cores) for host in hosts))
            record.shares_cores = any(host.shares_cores for host in hosts)
            records.append(record)
    return records


def has_too_few_nodes(output: Output, nodes: int) -> bool:
    return 0 < len(output.hosts) < nodes


def describe_misplacement(
    program: Program, hosts: Sequence[Host], nodes: int, env: Variables
) -> str:
    found = describe_hosts({host.name: len(host.cores) for host in hosts})
    return (
        f"the launch was planned for {nodes} nodes, but ran on {len(hosts)} ({found}): "
        f"{_likely_cause(program, env)}"
    )


def describe_shared_cores(records: Sequence[LaunchRecord]) -> str | None:
    if not (record := next((each for each in records if each.shares_cores), None)):
        return None
    return (
        f"ranks share a physical core (CPUs: {' | '.join(record.binding)}), so they slow each "
        "other; launch fewer, or bind each to a core of its own"
    )


def are_unbound(record: LaunchRecord) -> bool:
    return any(len(set(cores := host.split())) < len(cores) for host in record.binding)


def describe_hosts(ranks_by_host: Mapping[str, int]) -> str:
    named = [f"{ranks} on {host}" for host, ranks in ranks_by_host.items()]
    if len(named) > _MOST_HOSTS_NAMED + 1:
        named[_MOST_HOSTS_NAMED:] = [f"the rest on {len(named) - _MOST_HOSTS_NAMED} more hosts"]
    return f"ranks: {', '.join(named)}"


def _likely_cause(program: Program, env: Variables) -> str:
    for hint in RUNTIMES[program.runtime].placement_hints:
        if hint.marker in program.path.read_bytes():
            return hint.cause
    if current_allocation(env) is None:
        return (
            "it ran outside any allocation, so the launcher knew no other host; set "
            "scheduler.kind, or name the hosts in suite.launcher"
        )
    return (
        "the launcher did not spread the ranks over the allocation; give suite.launcher its option "
        "for {nodes} or {ranks_per_node}, and check that it was built for this scheduler"
    )


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
