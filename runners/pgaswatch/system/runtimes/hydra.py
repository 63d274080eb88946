"""Settings of MPICH's launcher, which Sandia OpenSHMEM's `oshrun` calls too."""

# Open MPI binds ranks by default. Unbound, two of Hydra's may start on one core.
ONE_NODE = {"HYDRA_BINDING": "core"}
LOOPBACK = {
    "HYDRA_LAUNCHER": "fork",
    "HYDRA_RMK": "user",
    "HYDRA_IFACE": "lo",
    "FI_TCP_IFACE": "lo",
    "FI_SOCKETS_IFACE": "lo",
}
