"""A series' name in a sentence or a table."""

import json
from collections.abc import Mapping
from typing import Any


def series_label(name: Mapping[str, Any]) -> str:
    """Such as "rma upcxx/defer put_latency (bytes=8, 4 ranks on 2 nodes)"."""
    details = [
        f"{key}={value if isinstance(value, str) else json.dumps(value)}"
        for key, value in sorted(name["params"].items())
    ]
    ranks = "1 rank" if name["ranks"] == 1 else f"{name['ranks']} ranks"
    details.append(ranks if name["nodes"] == 1 else f"{ranks} on {name['nodes']} nodes")
    variant = [] if name["variant"] == "default" else [name["variant"]]
    return " ".join([name["benchmark"], *variant, name["metric"], f"({', '.join(details)})"])
