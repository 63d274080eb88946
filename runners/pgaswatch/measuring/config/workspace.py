"""The folder in which one project, machine and config is built and measured."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from pgaswatch.measuring.config.fingerprint import digest
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.system.disk import make_private, write_atomically
from pgaswatch.system.locations import data_folder
from pgaswatch.system.locking import lock_folder

_OWNER = "owner"


@dataclass(frozen=True)
class Workspace:
    mirror: Path
    source: Path
    runtime_scratch: Path
    suite_scratch: Path
    builds: Path
    batches: Path
    durations: Path
    agent_name: Path
    bisections: Path
    spool: Path

    @property
    def baselines(self) -> Path:
        return self.durations.with_name("baselines")


@contextmanager
def claim_workspace(config: RunnerConfig) -> Iterator[Workspace]:
    parent = Path(config.work_dir) if config.work_dir else data_folder() / "runner"
    names = (config.project, config.machine, config.whole.config)
    root = parent / "-".join(map(_folder_name, names))
    # The machine a-b with the config c must not collect the batches of a with b-c.
    if (root / _OWNER).exists() and (root / _OWNER).read_text() != digest(*names):
        root = root.with_name(f"{root.name}-{digest(*names)}")
    # Logs, plans and build trees hold whatever a step printed or wrote.
    make_private(root)
    with lock_folder(root, if_taken=f"another runner is working in {root}"):
        if not (root / _OWNER).exists():
            write_atomically(root / _OWNER, digest(*names))
        yield Workspace(
            mirror=root / "mirror.git",
            source=root / "source",
            runtime_scratch=root / "runtime-scratch",
            suite_scratch=root / "suite-scratch",
            builds=root / "builds",
            batches=root / "batches",
            durations=root / "durations.json",
            agent_name=root / "agent-name",
            bisections=root / "bisections",
            spool=root / "spool",
        )


def _folder_name(name: str) -> str:
    """Only characters that every build system takes in a path."""
    return quote(name, safe="").replace("%", "_")[:60]
