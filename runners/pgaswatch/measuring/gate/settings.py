"""Compares run-time settings of one commit, by interleaved launches of the same build."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.job_documents import JobResult
from pgaswatch.measuring.builds.builder import FailedBuild, failure_of
from pgaswatch.measuring.config.settings import RunnerConfig, SettingConfig
from pgaswatch.measuring.gate.choices import Choices
from pgaswatch.measuring.gate.measuring import open_ends
from pgaswatch.measuring.scheduling.batches import require_measurements
from pgaswatch.measuring.workflows.reruns import TURNS_TO_COMPARE, Rerun
from pgaswatch.statistics.constants import FEWEST_ROUNDS
from pgaswatch.statistics.experiments.count_verdicts import FEWEST_COUNT_ROUNDS
from pgaswatch.statistics.experiments.ranking import Ranking, rankings
from pgaswatch.system.text.secrets import learn_secrets, mask, mask_model
from pgaswatch.system.text.validation import VARIABLE_NAME

_ROUNDS_TO_RANK = 2 * FEWEST_ROUNDS


def compare_settings(config: RunnerConfig, revision: str, choices: Choices) -> JobResult:
    """The first of the chosen settings is the base."""
    if len(set(choices.settings)) != 2 or len(choices.settings) != 2:
        raise InputError("--setting: name two different settings to compare them")
    settings = [config.setting(name) for name in choices.settings]
    with _builds(config, settings, revision, choices) as (rerun, builds):
        folders = rerun.create(f"{rerun.name}-settings", "compare", builds, TURNS_TO_COMPARE)
        commit = builds[0].commit
        return mask_model(
            rerun.judge(folders, commit, commit, (settings[0].name, settings[1].name))
        )


def sweep_settings(
    config: RunnerConfig, sweep: Sequence[str], choices: Choices
) -> list[SettingConfig]:
    """From VARIABLE=A,B,C; or, for values that hold commas, from several VARIABLE=VALUE."""
    names, values = zip(*(word.partition("=")[::2] for word in sweep), strict=True)
    distinct = list(dict.fromkeys(values if len(values) > 1 else values[0].split(",")))
    if len(set(names)) > 1 or not re.fullmatch(VARIABLE_NAME, names[0]) or len(distinct) < 2:
        raise InputError("--sweep: write one variable and two values or more, as NAME=1,2,4")
    under = choices.setting_of(config) or SettingConfig(name="default")
    return [
        under.model_copy(
            update={"name": value or '""', "environment": {**under.environment, names[0]: value}}
        )
        for value in distinct
    ]


def rank_settings(
    config: RunnerConfig, settings: Sequence[SettingConfig], revision: str, choices: Choices
) -> list[Ranking]:
    with _builds(config, settings, revision, choices) as (rerun, builds):
        rounds = choices.most_rounds or (FEWEST_COUNT_ROUNDS if rerun.counts else _ROUNDS_TO_RANK)
        rerun = replace(rerun, most_rounds=rounds)
        folders = rerun.create(f"{rerun.name}-sweep", "rank", builds, rounds * len(builds))
        outcomes = rerun.context.run_batches(folders)
        require_measurements(folders, outcomes)
    return [
        ranking
        for folder, outcome in zip(folders, outcomes, strict=True)
        for ranking in rankings(folder.plan.comparison(), outcome.observations, len(builds))
    ]


@contextmanager
def _builds(
    config: RunnerConfig, settings: Sequence[SettingConfig], revision: str, choices: Choices
) -> Iterator[tuple[Rerun, list[BuiltCommit]]]:
    if choices.counts and len({str(setting.launcher) for setting in settings}) > 1:
        raise InputError(
            "--count-instructions uses no setting's launcher, so it cannot compare two"
        )
    bare, unchosen = config.model_copy(update={"settings": []}), replace(choices, settings=())
    with open_ends(bare, revision, revision, unchosen, exact=True, resumes=False) as ends:
        for setting in config.settings:
            learn_secrets(setting.environment, [" ".join(setting.launcher or [])])
        chosen = config.model_copy(update={"settings": list(settings)})
        rerun = replace(ends.rerun, context=ends.rerun.context.under(chosen))
        [build] = rerun.build([ends.head])
        if isinstance(build, FailedBuild) or not build.can_launch:
            raise PgaswatchError(mask(f"{revision} does not build: {failure_of(build)}"))
        yield (
            rerun,
            [
                own.model_copy(update={"config": name, "name": setting.name})
                for (name, own), setting in zip(build.by_config.items(), settings, strict=True)
            ],
        )
