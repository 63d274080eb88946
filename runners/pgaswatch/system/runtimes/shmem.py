"""OpenSHMEM."""

from pgaswatch.system.runtimes import hydra, open_mpi
from pgaswatch.system.runtimes.runtime import InfoCommand, Runtime

SHMEM = Runtime(
    name="shmem",
    wrappers=("oshcxx", "oshc++", "oshCC"),
    launchers=("oshrun",),
    header="shmem.h",
    detection_order=2,
    variable_prefixes=("SHMEM_", "SMA_"),
    launcher_prefixes=(*open_mpi.LAUNCHER_PREFIXES, "OSHMEM_"),
    wrapper_prefixes=(*open_mpi.WRAPPER_PREFIXES, "OSHMEM_", "SHMEM_CC", "SHMEM_CXX"),
    compiler_variables=("OMPI_", "OSHMEM_", "SHMEM_"),
    starts_without_own_launcher=True,
    forwarding_variable=open_mpi.FORWARDING_VARIABLE,
    heap_variables=("SHMEM_SYMMETRIC_SIZE", "SHMEM_SYMMETRIC_HEAP_SIZE", "SMA_SYMMETRIC_SIZE"),
    # With its memory hooks, Open MPI 4.1 crashes in shmem_finalize.
    launch_variables={**open_mpi.AS_ROOT, "OMPI_MCA_memory": "^patcher"},
    one_node_variables={**open_mpi.ONE_NODE, **hydra.ONE_NODE},
    loopback_variables={**open_mpi.LOOPBACK, **hydra.LOOPBACK},
    info_commands=(InfoCommand(("oshmem_info", "--parsable"), open_mpi.INFO_PATTERNS),),
    dependencies=("UCX", "libfabric"),
)
