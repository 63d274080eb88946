"""UPC++, over GASNet-EX."""

from pgaswatch.system.runtimes.runtime import PlacementHint, Runtime

UPCXX = Runtime(
    name="upcxx",
    wrappers=("upcxx",),
    launchers=("upcxx-run",),
    header="upcxx.hpp",
    detection_order=0,
    multi_node_launcher=("{launcher}", "-n", "{ranks}", "-N", "{nodes}"),
    placement_hints=(
        PlacementHint(
            b"$GASNetConduitName: SMP $",
            "it was built for the smp conduit, which runs on one node; set UPCXX_NETWORK to the "
            "cluster's conduit under [environment]",
        ),
        PlacementHint(
            b"$GASNetConduitName: UDP $",
            "upcxx-run ignores -N on the udp conduit; name the hosts with GASNET_SSH_SERVERS, or "
            "set GASNET_SPAWNFN=C and GASNET_CSPAWN_CMD",
        ),
    ),
    heap_variables=("UPCXX_SHARED_HEAP_SIZE", "UPCXX_SEGMENT_MB"),
    loopback_variables={
        "GASNET_SPAWNFN": "L",
        "GASNET_MASTERIP": "127.0.0.1",
        "GASNET_WORKERIP": "127.0.0.0",
    },
    variable_prefixes=("UPCXX_", "GASNET_"),
    wrapper_prefixes=("UPCXX_",),
    ident_keywords={
        "version": "UPCXXLibraryVersion",
        "conduit": "GASNetConduitName",
        "thread mode": "UPCXXThreadMode",
        "configure": "GASNetConfigureArgs",
    },
    dependencies=("GASNet-EX",),
)
