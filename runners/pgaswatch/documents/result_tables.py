"""A page of stored results by column, which costs neither side any work for each cell."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json, to_json

MEDIA_TYPE = "application/x-npz"
_PARTS = ("run", "series", "outcome")


@dataclass(frozen=True, eq=False)
class Part:
    """Fields that many results share."""

    distinct: list[dict[str, Any]]
    of_row: NDArray[np.intp]
    """An index into `distinct` for each result."""


@dataclass(frozen=True)
class ResultTable:
    """Together, its parts, `values` and `samples` have the fields of a `StoredResult`."""

    parts: list[Part]
    """What belongs to the run, what to the series, and the status with all the rest."""
    values: NDArray[np.float64]
    """NaN for none."""
    samples: NDArray[np.float64]
    bounds: NDArray[np.intp]
    """Where each result's samples begin, and where the last ones end."""
    next: str | None

    def to_bytes(self) -> bytes:
        named = dict(zip(_PARTS, self.parts, strict=True))
        facts = {"next": self.next} | {name: part.distinct for name, part in named.items()}
        arrays: dict[str, Any] = {name: part.of_row for name, part in named.items()}
        arrays |= {"values": self.values, "samples": self.samples, "bounds": self.bounds}
        np.savez(file := io.BytesIO(), facts=np.frombuffer(to_json(facts), np.uint8), **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "ResultTable":
        arrays = np.load(io.BytesIO(content))
        facts = from_json(arrays["facts"].tobytes())
        parts = [Part(facts[name], arrays[name]) for name in _PARTS]
        return cls(parts, arrays["values"], arrays["samples"], arrays["bounds"], facts["next"])

    def part_with(self, field: str) -> Part | None:
        return next((part for part in self.parts if field in part.distinct[0]), None)

    def value_list(self) -> list[float | None]:
        values: list[float | None] = np.where(
            np.isnan(self.values), np.array(None), self.values
        ).tolist()
        return values

    def sample_lists(self) -> list[list[float]]:
        flat: list[float] = self.samples.tolist()
        return [flat[start:end] for start, end in pairwise(self.bounds.tolist())]

    def rows(self) -> Iterator[dict[str, Any]]:
        shared = (map(part.distinct.__getitem__, part.of_row.tolist()) for part in self.parts)
        columns = zip(*shared, self.value_list(), self.sample_lists(), strict=True)
        for run, series, outcome, value, samples in columns:
            yield {**run, **series, **outcome, "value": value, "samples": samples}
