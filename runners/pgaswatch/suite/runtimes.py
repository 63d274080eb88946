"""The runtimes that the suite has variants for, and where their tools are."""

import shutil
from pathlib import Path
from typing import Literal, get_args

from pgaswatch.programs import search_path

Runtime = Literal["upcxx", "shmem", "mpi"]
Size = Literal["smoke", "nightly", "paper"]

RUNTIMES: tuple[Runtime, ...] = get_args(Runtime)
SIZES: tuple[Size, ...] = get_args(Size)

WRAPPERS: dict[Runtime, tuple[str, ...]] = {
    "upcxx": ("upcxx",),
    "shmem": ("oshcxx", "oshc++", "oshCC"),
    "mpi": ("mpicxx", "mpic++"),
}
LAUNCHERS: dict[Runtime, tuple[str, ...]] = {
    "upcxx": ("upcxx-run",),
    "shmem": ("oshrun",),
    "mpi": ("mpiexec", "mpirun"),
}


def installed_runtimes() -> list[Runtime]:
    return [runtime for runtime in RUNTIMES if find_wrapper(runtime, search_path())]


def find_wrapper(runtime: Runtime, path: str) -> Path | None:
    """The runtime's C++ compiler wrapper, in a list of folders written like PATH."""
    return _first_found(WRAPPERS[runtime], path)


def find_launcher(runtime: Runtime, wrapper: Path) -> Path | None:
    """Only beside the wrapper: one from elsewhere would belong to another installation."""
    return _first_found(LAUNCHERS[runtime], str(wrapper.parent))


def _first_found(names: tuple[str, ...], path: str) -> Path | None:
    found = (shutil.which(name, path=path) for name in names)
    # Links stay unresolved, because Open MPI's tools act on the name that they are called by.
    return next((Path(program).absolute() for program in found if program), None)
