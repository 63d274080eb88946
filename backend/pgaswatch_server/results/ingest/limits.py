"""Limits on the parts of a new run. The models have none, since earlier releases stored more."""

from collections.abc import Iterator

from pydantic_core import to_json

from pgaswatch_server.platform.core.errors import TooLargeError
from pgaswatch_server.results.ingest.uploads import Columns, Upload

MAX_SAMPLES = 1_000_000
MAX_PARTS = 1_000
MAX_PARAMS_BYTES = 10_000
MAX_OBJECT_BYTES = 4 * 2**20
_OF_A_RUN = ("environment", "context", "runtime", "dependencies", "code")
_OF_A_RESULT = dict.fromkeys(("check", "counts", "message_sizes"), MAX_OBJECT_BYTES)
_OF_A_RESULT["params"] = MAX_PARAMS_BYTES
_BYTES = "bytes as JSON"
_ENCODED_TOGETHER = 100

# A field, its size, its limit, and their unit.
_Size = tuple[str, int, int, str]


def require_within_limits(upload: Upload) -> None:
    header = upload.header
    sizes = [("commit.parents", len(header.commit.parents), MAX_PARTS, "parents")]
    sizes += [
        (name, len(to_json(getattr(header, name))), MAX_OBJECT_BYTES, _BYTES) for name in _OF_A_RUN
    ]
    for field, size, limit, unit in [*sizes, *_largest(upload.results)]:
        if size > limit:
            cause = f"{size:,} {unit}, over the limit of {limit:,}"
            raise TooLargeError(upload.place_in_body + field, cause)


def _largest(results: Columns) -> Iterator[_Size]:
    """Leaves out most of what is surely within its limit."""
    if counts := [*map(len, results["samples"])]:
        yield f"results[{counts.index(max(counts))}].samples", max(counts), MAX_SAMPLES, "samples"
    for name in ("phases", "levels"):
        for index, parts in enumerate(results[name] if any(results[name]) else ()):
            yield f"results[{index}].{name}", len(parts), MAX_PARTS, name
            most = max(map(len, parts.values()), default=0)
            yield f"results[{index}].{name}", most, MAX_SAMPLES, "samples"
    for name, limit in _OF_A_RESULT.items():
        for start in range(0, len(counts) if any(results[name]) else 0, _ENCODED_TOGETHER):
            some = results[name][start : start + _ENCODED_TOGETHER]
            for index, value in enumerate(some if len(to_json(some)) > limit else (), start):
                yield f"results[{index}].{name}", len(to_json(value)), limit, _BYTES
