"""How series of instruction counts are named and judged. The harness names them in the same way."""

from collections.abc import Mapping

from pydantic import JsonValue

COUNT_UNIT = "instructions"
COUNTED_FAMILIES = ("gups", "overhead", "rma", "rpc")
COUNT_THRESHOLD = 0.01
"""The smallest change of a count that matters."""
COUNTER_PARAM = "counter"
SAME_COUNT = (
    "its instruction count did not change, which points to layout or waiting and not to the work"
)


def is_count(metric: str, params: Mapping[str, JsonValue]) -> bool:
    return metric.endswith(f"_{COUNT_UNIT}") and COUNTER_PARAM in params


def counted_metric(metric: str) -> str:
    return f"{metric.rpartition('_')[0] or metric}_{COUNT_UNIT}"


def counted_params(benchmark: str, params: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
    """Those that a timed series shares with its count. `gups` counts on one table for all sizes."""
    shared = {name: value for name, value in params.items() if name != COUNTER_PARAM}
    return {} if benchmark == "gups" else shared
