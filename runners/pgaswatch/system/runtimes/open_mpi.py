"""Settings of Open MPI, which implements both MPI and OpenSHMEM.

They are variables and not options, which any other implementation would refuse.
"""

LAUNCHER_PREFIXES = ("OMPI_", "PRTE_", "PMIX_")
RUN_TIME_PREFIXES = ("OMPI_MCA_", "PRTE_MCA_", "PMIX_MCA_")
WRAPPER_PREFIXES = ("OMPI_C", "OMPI_L")
AS_ROOT = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
ONE_NODE = {
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    # Naming the transports also saves the search for network cards.
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "UCX_TLS": "sm,self",
}
LOOPBACK = {
    "OMPI_MCA_btl_tcp_if_include": "lo",
    "UCX_NET_DEVICES": "lo",
    # From loopback, the scheduler of an allocation around us is out of reach.
    "OMPI_MCA_ras": "^slurm,tm,lsf",
    "OMPI_MCA_plm": "^slurm,tm,lsf",
    "PRTE_MCA_ras": "^slurm,pbs,lsf",
    "PRTE_MCA_plm": "^slurm,tm,lsf",
}
# A rank that it starts by ssh gets only its own OMPI_ variables, and those that this one lists.
FORWARDING_VARIABLE = "OMPI_MCA_mca_base_env_list"
INFO_PATTERNS = {"version": r"^ompi:version:full:(.*)", "configure": r"^config:cli:(.*)"}
