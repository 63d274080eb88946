"""Limits a job to the runner's own config: a job can only select from what that offers."""

from collections.abc import Collection, Sequence

from pgaswatch.batch.plan import Launch
from pgaswatch.builds.builder import History
from pgaswatch.config.settings import RunnerConfig
from pgaswatch.documents import Commit
from pgaswatch.errors import InputError
from pgaswatch.job_documents import JobRequest, Suspect
from pgaswatch.scheduling.launches import launches_of
from pgaswatch.sizes import SIZES, Size


def allowed_commit(config: RunnerConfig, history: History, revision: str) -> Commit:
    """Building a commit runs its code, so it must be in a history that the operator trusts."""
    commit = history.commit(revision)
    if not history.is_reachable_from(commit, config.agent.job_refs):
        raise InputError(
            f"{history.name_of(commit)} is on no branch or tag that agent.job_refs allows"
        )
    return commit


def allowed_size(config: RunnerConfig, request: JobRequest) -> Size:
    largest = config.suite.size
    if request.size and SIZES.index(request.size) > SIZES.index(largest):
        raise InputError(f"size: this runner goes no larger than {largest}")
    return request.size or largest


def allowed_launches(config: RunnerConfig, request: JobRequest) -> list[Launch]:
    launches = launches_of(config)
    _require_offered("families", request.families, {launch.benchmark for launch in launches})
    _require_offered(
        "variants", request.variants, {name for launch in launches for name in launch.variants}
    )
    _require_offered("ranks", request.ranks, {launch.ranks for launch in launches})
    chosen = [
        narrowed
        for launch in launches
        if launch.benchmark in (request.families or [launch.benchmark])
        and launch.ranks in (request.ranks or [launch.ranks])
        and (narrowed := _with_only(launch, request.variants or launch.variants))
    ]
    if request.suspects:
        chosen = launches_for(request.suspects, chosen, config)
    if not chosen:
        raise InputError("no benchmark in this runner's config matches the job")
    return chosen


def launches_for(
    suspects: Sequence[Suspect], launches: Sequence[Launch], config: RunnerConfig
) -> list[Launch]:
    """Only the launches that measure the suspects' series."""
    commands = {command.name for command in config.suite.commands}
    known = {launch.benchmark for launch in launches_of(config)}
    chosen = []
    for launch in launches:
        here = [suspect.series for suspect in suspects if suspect.series.ranks == launch.ranks]
        # A config may launch one rank count on several node counts.
        planned = {other.nodes for other in launches if other.ranks == launch.ranks}
        here = [
            series for series in here if series.nodes == launch.nodes or series.nodes not in planned
        ]
        if launch.benchmark in commands:
            # A command names its own results, so any of them may be the source of an unknown name.
            if any(
                series.benchmark == launch.benchmark or series.benchmark not in known
                for series in here
            ):
                chosen.append(launch)
        elif narrowed := _with_only(
            launch, [series.variant for series in here if series.benchmark == launch.benchmark]
        ):
            chosen.append(narrowed)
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
