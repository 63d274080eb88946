"""The runtimes that the suite has variants for, and where their tools are."""

import shutil
from collections.abc import Callable
from pathlib import Path

from pgaswatch.system.locations import checkout_folder
from pgaswatch.system.runtimes.gasnet import GASNET
from pgaswatch.system.runtimes.mpi import MPI
from pgaswatch.system.runtimes.runtime import Runtime
from pgaswatch.system.runtimes.shmem import SHMEM
from pgaswatch.system.runtimes.upcxx import UPCXX

RUNTIMES = {runtime.name: runtime for runtime in (UPCXX, GASNET, SHMEM, MPI)}
IN_DETECTION_ORDER = sorted(RUNTIMES.values(), key=lambda runtime: runtime.detection_order)
# The machine's own installation of this one runs the controls.
CONTROL_RUNTIME = MPI.name


def _of_all(field: Callable[[Runtime], tuple[str, ...]]) -> tuple[str, ...]:
    """One runtime may stand on another, so the variables of all count for each."""
    return tuple(dict.fromkeys(name for runtime in RUNTIMES.values() for name in field(runtime)))


# Of the network libraries and of OpenMP, which any runtime may use.
_LIBRARY_PREFIXES = ("UCX_", "UCC_", "FI_", "PSM2_", "OMP_")
TUNING_PREFIXES = (*_LIBRARY_PREFIXES, *_of_all(lambda each: each.variable_prefixes))
RUN_TIME_PREFIXES = (*_LIBRARY_PREFIXES, *_of_all(lambda each: each.run_time_prefixes))
LAUNCHER_PREFIXES = _of_all(lambda each: each.launcher_prefixes)
WRAPPER_PREFIXES = _of_all(lambda each: each.wrapper_prefixes)
COMPILER_VARIABLES = _of_all(lambda each: each.compiler_variables)
BUILD_VARIABLES = ("CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS")


def measured_runtimes(kind: str) -> tuple[str, ...]:
    """Those whose variants a project of this kind runs: its own, and then those of its layers."""
    return (kind, *RUNTIMES[kind].layers) if kind in RUNTIMES else ()


def find_wrapper(runtime: str, path: str) -> Path | None:
    """The runtime's C++ compiler wrapper, in a list of folders written like PATH."""
    wrapper = _first_found(RUNTIMES[runtime].wrappers, path)
    if wrapper is None and RUNTIMES[runtime].is_built_into_cray_compiler:
        return find_cray_compiler(path)
    return wrapper


def find_cray_compiler(path: str) -> Path | None:
    """The Cray Programming Environment's CC, which links the MPI whose module is loaded."""
    compiler = _first_found(("CC",), path)
    return compiler if compiler and "craype" in compiler.parts else None


def find_launcher(runtime: str, wrapper: Path) -> Path | None:
    """Only beside the wrapper: one from elsewhere would belong to another installation."""
    own = _first_found(RUNTIMES[runtime].launchers, str(wrapper.parent))
    script = RUNTIMES[runtime].suite_launcher
    return checkout_folder("benchmarks") / script if script and not own else own


def _first_found(names: tuple[str, ...], path: str) -> Path | None:
    found = (shutil.which(name, path=path) for name in names)
    # Links stay unresolved, because Open MPI's tools act on the name that they are called by.
    return next((Path(program).absolute() for program in found if program), None)
