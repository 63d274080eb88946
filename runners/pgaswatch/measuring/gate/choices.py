"""What a person chose to compare, and how much to spend on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pgaswatch.errors import InputError
from pgaswatch.job_documents import SeriesName
from pgaswatch.measuring.config.settings import RunnerConfig, SettingConfig


@dataclass(frozen=True)
class Choices:
    """Nothing chosen of a kind means all of it."""

    families: Sequence[str] = ()
    variants: Sequence[str] = ()
    metrics: Sequence[str] = ()
    ranks: Sequence[int] = ()
    settings: Sequence[str] = ()
    counts: bool = False
    most_rounds: int | None = None
    most_minutes: float | None = None

    def setting_of(self, config: RunnerConfig) -> SettingConfig | None:
        """A verdict on one setting must not pass for that of all, so none is taken silently."""
        names = self.settings or [setting.name for setting in config.settings]
        if len(names) > 1:
            raise InputError(f"choose one of the settings {', '.join(names)} with --setting")
        return config.setting(names[0]) if names else None

    def applied_to(self, config: RunnerConfig) -> RunnerConfig:
        return config.under(setting) if (setting := self.setting_of(config)) else config

    def include(self, series: SeriesName) -> bool:
        return (
            series.benchmark in (self.families or [series.benchmark])
            and series.variant in (self.variants or [series.variant])
            and series.metric in (self.metrics or [series.metric])
            and series.ranks in (self.ranks or [series.ranks])
            and (series.is_count or not self.counts)
        )
