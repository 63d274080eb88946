"""Any other runtime. The suite has no variants for it, so only the user's commands measure it."""

from pgaswatch.system.runtimes.registry import RUNTIMES
from pgaswatch.system.runtimes.runtime import Runtime

CUSTOM = Runtime(name="custom", wrappers=(), launchers=(), header="", detection_order=0)
KINDS = {**RUNTIMES, CUSTOM.name: CUSTOM}
"""What `runtime.kind` can name."""
