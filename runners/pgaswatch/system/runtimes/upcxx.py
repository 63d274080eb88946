"""UPC++, over GASNet-EX."""

from pgaswatch.system.runtimes.gasnet import GASNET, conduit_hints
from pgaswatch.system.runtimes.runtime import Runtime

UPCXX = Runtime(
    name="upcxx",
    wrappers=("upcxx",),
    launchers=("upcxx-run",),
    header="upcxx.hpp",
    detection_order=0,
    layers=(GASNET.name,),
    multi_node_launcher=GASNET.multi_node_launcher,
    placement_hints=conduit_hints("UPCXX_NETWORK"),
    heap_variables=("UPCXX_SHARED_HEAP_SIZE", "UPCXX_SEGMENT_MB"),
    loopback_variables=GASNET.loopback_variables,
    counting_variables={"UPCXX_NETWORK": "smp"},
    variable_prefixes=("UPCXX_", "GASNET_"),
    wrapper_prefixes=("UPCXX_NETWORK", "UPCXX_GASNET_", "UPCXX_THREADMODE", "UPCXX_CODEMODE"),
    ident_keywords={
        "version": "UPCXXLibraryVersion",
        "conduit": "GASNetConduitName",
        "thread mode": "UPCXXThreadMode",
        "configure": "GASNetConfigureArgs",
    },
    dependencies=("GASNet-EX",),
)
