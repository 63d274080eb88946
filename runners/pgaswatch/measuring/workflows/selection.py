"""Chooses among the launches that a config offers."""

from collections.abc import Collection, Sequence

from pgaswatch.batch.plan import Launch
from pgaswatch.batch.suite.selectors import selector_of
from pgaswatch.documents.counts import COUNTED_FAMILIES
from pgaswatch.errors import InputError
from pgaswatch.job_documents import SeriesName
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.scheduling.launches import launches_of
from pgaswatch.statistics.experiments.coverage import LAUNCH_METRIC


def select_launches(
    config: RunnerConfig,
    families: Sequence[str] | None,
    variants: Sequence[str] | None,
    ranks: Sequence[int] | None,
) -> list[Launch]:
    """Nothing chosen of a kind means all of it."""
    launches = launches_of(config)
    _require_offered("families", families, {launch.benchmark for launch in launches})
    _require_offered(
        "variants", variants, {name for launch in launches for name in launch.variants}
    )
    _require_offered("ranks", ranks, {launch.ranks for launch in launches})
    return [
        narrowed
        for launch in launches
        if launch.benchmark in (families or [launch.benchmark])
        and launch.ranks in (ranks or [launch.ranks])
        and (narrowed := _with_only(launch, variants or launch.variants))
    ]


def counted(launches: Sequence[Launch], config: RunnerConfig, ranks: int = 1) -> list[Launch]:
    """Each program that can be counted, once. On one rank, no operation waits for another."""
    commands = {command.name for command in config.suite.commands}
    # They run where the runner does, and the config's launcher may need an allocation.
    is_local = config.scheduler.kind == "local"
    by_program = {
        launch.qualified_program: launch.model_copy(
            update={
                "ranks": ranks,
                "nodes": 1,
                "counts": True,
                "launcher": launch.launcher if is_local and launch.nodes == 1 else None,
            }
        )
        for launch in sorted(launches, key=lambda launch: -launch.ranks)
        if launch.benchmark in COUNTED_FAMILIES and launch.benchmark not in commands
    }
    return [launch for launch in by_program.values() if not launch.control]


def as_configured(launches: Sequence[Launch], config: RunnerConfig) -> list[Launch]:
    """For the history: timed, counted or both, as `suite.measure` says."""
    measures = config.suite.measure
    counting = require_counted(launches, config) if "instructions" in measures else []
    return [*(launches if "time" in measures else []), *counting]


def require_counted(launches: Sequence[Launch], config: RunnerConfig) -> list[Launch]:
    if not (counting := counted(launches, config)):
        raise InputError(
            f"none of these families can be counted; {', '.join(COUNTED_FAMILIES)} can"
        )
    return counting


def launches_for(
    wanted: Sequence[SeriesName], launches: Sequence[Launch], config: RunnerConfig
) -> list[Launch]:
    """Launches that measure those series, and as few others as their programs allow."""
    commands = {command.name for command in config.suite.commands}
    known = {launch.benchmark for launch in launches_of(config)}
    timed = [launch for launch in launches if not launch.counts]
    ranks_counted = sorted({series.ranks for series in wanted if series.is_count})
    counting = [each for ranks in ranks_counted for each in counted(launches, config, ranks)]
    chosen = []
    for launch in [*timed, *counting]:
        here = [series for series in wanted if series.ranks == launch.ranks]
        # A config may launch one rank count on several node counts.
        planned = {other.nodes for other in timed if other.ranks == launch.ranks}
        here = [each for each in here if each.nodes == launch.nodes or each.nodes not in planned]
        if launch.benchmark in commands:
            # A command names its own results, so any of them may be the source of an unknown name.
            if any(
                series.benchmark == launch.benchmark or series.benchmark not in known
                for series in here
            ):
                chosen.append(launch)
            continue
        own = [
            series
            for series in here
            if (series.benchmark, series.is_count) == (launch.benchmark, launch.counts)
        ]
        if narrowed := _with_only(launch, [series.variant for series in own]):
            is_whole = any(series.metric == LAUNCH_METRIC for series in own)
            selectors = [] if is_whole else sorted({selector_of(series) for series in own})
            chosen.append(narrowed.model_copy(update={"selectors": selectors}))
    return chosen


def _with_only(launch: Launch, variants: Collection[str]) -> Launch | None:
    kept = [variant for variant in launch.variants if variant in variants]
    return launch.model_copy(update={"variants": kept}) if kept else None


def _require_offered(
    field: str, asked: Sequence[str] | Sequence[int] | None, offered: set[str] | set[int]
) -> None:
    for each in asked or []:
        if each not in offered:
            choices = ", ".join(map(str, sorted(offered)))
            raise InputError(f"{field}: this runner does not offer {each!r}; it has {choices}")
