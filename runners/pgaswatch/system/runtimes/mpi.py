"""MPI: Open MPI, and MPICH with its derivatives."""

from pgaswatch.system.runtimes import hydra, open_mpi
from pgaswatch.system.runtimes.runtime import InfoCommand, Runtime

MPI = Runtime(
    name="mpi",
    wrappers=("mpicxx", "mpic++"),
    launchers=("mpiexec", "mpirun"),
    header="mpi.h",
    detection_order=1,
    launcher_prefixes=(*open_mpi.LAUNCHER_PREFIXES, "MPICH_", "MPIR_", "MV2_", "I_MPI_", "HYDRA_"),
    run_time_prefixes=(*open_mpi.RUN_TIME_PREFIXES, "MPIR_CVAR_", "HYDRA_"),
    wrapper_prefixes=(*open_mpi.WRAPPER_PREFIXES, "MPICH_C"),
    compiler_variables=("OMPI_", "MPICH_"),
    starts_without_own_launcher=True,
    forwarding_variable=open_mpi.FORWARDING_VARIABLE,
    is_built_into_cray_compiler=True,
    launch_variables=open_mpi.AS_ROOT,
    one_node_variables={**open_mpi.ONE_NODE, **hydra.ONE_NODE},
    loopback_variables={**open_mpi.LOOPBACK, **hydra.LOOPBACK},
    info_commands=(
        InfoCommand(
            ("mpichversion",),
            {
                "version": r"^\w+ Version:(.*)",
                "device": r"^\w+ Device:(.*)",
                "configure": r"^\w+ configure:(.*)",
            },
        ),
        InfoCommand(("ompi_info", "--parsable"), open_mpi.INFO_PATTERNS),
    ),
    dependencies=("UCX", "libfabric"),
)
