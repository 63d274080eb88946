"""Which way is better, for formats that do not say."""

import re

from pgaswatch.client.importing.source import Source
from pgaswatch.documents.runs import Better

_TIME = r"(?:[nuµμm]|nano|micro|milli)?(?:s|secs?|seconds?)|min|mins|minutes?|h|hours?"
_RULES: list[tuple[str, Better]] = [
    (rf"(?:/ ?|\bper )(?:{_TIME}|day|cycle)\b|flop|\b[kmgt]?(?:bps|ops|ups|teps|hz)\b", "higher"),
    (r"\b(?:[mg]ips|iops|fps|qps|rps|ipc)\b", "higher"),
    (rf"\b(?:{_TIME}|[kmgt]?i?b|[kmg]?bytes?|cycles?|instructions?|j|joules?)\b", "lower"),
    (r"\b(?:miss|error|failure|fault|drop|loss|retry) rate\b", "lower"),
    (r"bandwidth|throughput|speed ?up|efficiency|\b(?:bw|rate|score|performance)\b", "higher"),
    (r"time|latency|duration|elapsed|overhead|memory|misses|accesses|errors?\b", "lower"),
    (r"\b(?:lat|size|real|user|sys|rss|allocs|allocations?)\b", "lower"),
]


def guess_direction(*descriptions: str) -> Better | None:
    """By the first description that implies a direction, so give the unit before the name."""
    for description in descriptions:
        words = re.sub(r"[_-]", " ", description.lower())
        for pattern, better in _RULES:
            if re.search(pattern, words):
                return better
    return None


def direction(source: Source, line: int | None, unit: str, name: str) -> Better:
    """A wrong guess would turn regressions into good news, so it asks instead."""
    if better := guess_direction(unit, name) or source.hints.better:
        return better
    what = f"{name!r} in {unit!r}" if unit else repr(name)
    raise source.fault(line, f"is lower or higher better for {what}? Say so with --better")
