"""The folder in which one project, machine and config is built and measured."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout

from pgaswatch.errors import PgaswatchError
from pgaswatch.locations import data_folder
from pgaswatch.runner.config import RunnerConfig


@dataclass(frozen=True)
class Workspace:
    mirror: Path
    source: Path
    runtime_scratch: Path
    suite_scratch: Path
    builds: Path
    logs: Path
    spool: Path


@contextmanager
def claim_workspace(config: RunnerConfig) -> Iterator[Workspace]:
    parent = Path(config.work_dir) if config.work_dir else data_folder() / "runner"
    names = (config.project, config.machine, config.config)
    root = parent / "-".join(map(_folder_name, names))
    root.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(root / "lock", blocking=False).acquire()
    except Timeout:
        raise PgaswatchError(f"another runner is working in {root}") from None
    with lock:
        yield Workspace(
            mirror=root / "mirror.git",
            source=root / "source",
            runtime_scratch=root / "runtime-scratch",
            suite_scratch=root / "suite-scratch",
            builds=root / "builds",
            logs=root / "logs",
            spool=root / "spool",
        )


def _folder_name(name: str) -> str:
    """Only characters that every build system takes in a path."""
    return quote(name, safe="").replace("%", "_")[:60]
