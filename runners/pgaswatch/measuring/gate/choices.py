"""What a person chose to compare, and how much to spend on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pgaswatch.job_documents import SeriesName


@dataclass(frozen=True)
class Choices:
    """Nothing chosen of a kind means all of it."""

    families: Sequence[str] = ()
    variants: Sequence[str] = ()
    metrics: Sequence[str] = ()
    ranks: Sequence[int] = ()
    counts: bool = False
    most_rounds: int | None = None
    most_minutes: float | None = None

    def include(self, series: SeriesName) -> bool:
        return (
            series.benchmark in (self.families or [series.benchmark])
            and series.variant in (self.variants or [series.variant])
            and series.metric in (self.metrics or [series.metric])
            and series.ranks in (self.ranks or [series.ranks])
            and (series.is_count or not self.counts)
        )
