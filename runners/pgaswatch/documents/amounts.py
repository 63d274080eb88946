"""How the suite's series of memory and size are judged."""

AMOUNTS_FAMILY = "footprint"
EXACT_METRICS = ("code_size", "preprocessed_size")
"""Every launch of one build gives the same value, so one launch decides."""
MEMORY_THRESHOLD = 0.03
"""The smallest change of memory that matters. Allocators take it in large steps."""
FLOORS = {"memory_growth": 256e3}
"""By metric. It is mostly 0 and sometimes a few pages, so anything less is judged as this much."""


def is_exact(benchmark: str, metric: str) -> bool:
    return benchmark == AMOUNTS_FAMILY and metric in EXACT_METRICS


def floor_of(benchmark: str, metric: str) -> float:
    return FLOORS.get(metric, 0) if benchmark == AMOUNTS_FAMILY else 0
