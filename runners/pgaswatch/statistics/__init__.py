"""Pure functions that the runner and the service share, so a verdict is the same on both."""

import os
from importlib import import_module

# NumPy would start a thread for each core, which disturbs timings and can exceed a login node's
# limit. The variable must not reach the benchmarks.
_THREADS = "OPENBLAS_NUM_THREADS"
if _THREADS not in os.environ:
    os.environ[_THREADS] = "1"
    import_module("numpy")
    del os.environ[_THREADS]
