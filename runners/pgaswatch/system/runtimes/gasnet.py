"""GASNet-EX, on its own or inside UPC++."""

from pgaswatch.system.runtimes.runtime import PlacementHint, Runtime


def conduit_hints(variable: str) -> tuple[PlacementHint, ...]:
    """`variable` chooses the conduit of a build."""
    return (
        PlacementHint(
            b"$GASNetConduitName: SMP $",
            f"it was built for the smp conduit, which runs on one node; set {variable} to the "
            "cluster's conduit under [environment]",
        ),
        PlacementHint(
            b"$GASNetConduitName: UDP $",
            "the launcher ignores -N on the udp conduit; name a host for each rank in "
            "GASNET_SSH_SERVERS, or set GASNET_SPAWNFN=C and GASNET_CSPAWN_CMD",
        ),
    )


GASNET = Runtime(
    name="gasnet",
    # It has no wrapper, so a tool that it always installs marks a prefix. See use-wrapper.sh.
    wrappers=("gasnet_trace", "upcxx"),
    launchers=("upcxx-run",),
    suite_launcher="cmake/gasnet-run.sh",
    header="gasnetex.h",
    detection_order=3,
    multi_node_launcher=("{launcher}", "-n", "{ranks}", "-N", "{nodes}"),
    placement_hints=conduit_hints("GASNET_CONDUIT (or, inside UPC++, UPCXX_NETWORK)"),
    heap_variables=("GASNET_MAX_SEGSIZE",),
    loopback_variables={
        "GASNET_SPAWNFN": "L",
        "GASNET_MASTERIP": "127.0.0.1",
        "GASNET_WORKERIP": "127.0.0.0",
    },
    counting_variables={"GASNET_CONDUIT": "smp"},
    variable_prefixes=("GASNET_",),
    wrapper_prefixes=("GASNET_CONDUIT", "GASNET_THREADMODE"),
    ident_keywords={
        "version": "GASNetRelease",
        "conduit": "GASNetConduitName",
        "thread mode": "GASNetThreadModel",
        "configure": "GASNetConfigureArgs",
    },
)
