"""The suite across the hosts of the test cluster, with ranks both on one host and apart."""

import os

import pytest

from pgaswatch.batch.suite import catalogue
from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.launch import launch
from pgaswatch.batch.suite.placement import read_records
from pgaswatch.system.runtimes.registry import find_launcher
from testbed.cluster import LAUNCH_VARIABLES
from testbed.hosts import HEAD

RANKS = 4
RUNTIMES = {
    "open-mpi": "mpi",
    "mpich": "mpi",
    "shmem": "shmem",
    "upcxx": "upcxx",
    "gasnet": "gasnet",
}
EVERY_CASE = [
    (implementation, family, nodes)
    for implementation, runtime in RUNTIMES.items()
    for family in catalogue.families()
    if catalogue.variants(family, runtime)
    for nodes in (2, 3)
]
QUICK_CASES = [("open-mpi", "halo", 3), ("mpich", "matching", 2), ("shmem", "shift", 3)]
CASES = EVERY_CASE if os.environ.get("PGASWATCH_TEST_EVERY_FAMILY") else QUICK_CASES
UDP_THROUGH_SLURM = {"GASNET_SPAWNFN": "C", "GASNET_CSPAWN_CMD": "srun -n %N %C"}


@pytest.mark.parametrize(("implementation", "family", "nodes"), CASES)
def test_a_family_verifies_across_hosts(
    request, three_nodes, preload_library, tmp_path, implementation, family, nodes
):
    runtime = RUNTIMES[implementation]
    suite = request.getfixturevalue("mpich" if implementation == "mpich" else "suite")
    network = request.getfixturevalue("udp")["network"] if runtime in ("upcxx", "gasnet") else None
    allocate = [*three_nodes.hosts[HEAD].prefix, "salloc", "-Q", f"-N{nodes}", "-n{ranks}"]
    # Each update may take several round trips, between ranks that take turns on two cores.
    options = "--samples 1 --set log2_words=10" if family == "gups" else "--samples 1"
    with_options = ["sh", "-c", f'exec "$@" {options}', "sh"]
    env = {
        **LAUNCH_VARIABLES,
        **UDP_THROUGH_SLURM,
        "SLURM_CONF": three_nodes.environment["SLURM_CONF"],
        "LD_PRELOAD": str(preload_library("yield_when_idle")),
        # With its emulated atomics over TCP, Open MPI 5.0.11 gives 0 for a remote MPI_BXOR.
        "OMPI_MCA_osc_rdma_acc_use_amo": "0",
        "OMPI_MCA_mpi_yield_when_idle": "1",
        "UPCXX_OVERSUBSCRIBED": "1",
    }

    for name, variants in catalogue.programs(family, runtime).items():
        program = Program(
            family=family,
            runtime=runtime,
            variants=variants,
            path=suite.program(runtime, name, network),
            launcher=find_launcher(runtime, suite.wrapper(runtime)),
        )
        results = launch(
            program,
            ranks=RANKS,
            nodes=nodes,
            size="smoke",
            launcher=[*allocate, "{launcher}", "-n", "{ranks}", *with_options],
            env=env,
            timeout=300,
            log_dir=tmp_path / name,
        )

        assert [r.message for r in results if r.status not in ("ok", "unsupported")] == []
        assert {result.nodes for result in results} == {nodes}
        assert "ok" in {result.status for result in results} or name.endswith("eager")
        hosts = read_records(tmp_path / name)[0].hosts
        assert (len(hosts), sum(hosts.values())) == (nodes, RANKS)
