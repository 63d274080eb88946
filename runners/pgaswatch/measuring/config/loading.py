"""Reads the runner's TOML file, and explains what is wrong with it."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from pydantic import ValidationError

from pgaswatch.batch.suite import catalogue
from pgaswatch.batch.suite.description import KNOWN_DEPENDENCIES
from pgaswatch.documents.runs import MAX_NAME_LENGTH
from pgaswatch.errors import InputError
from pgaswatch.measuring.config.settings import (
    AgentConfig,
    BudgetConfig,
    CommandConfig,
    ConfigSection,
    DependencyConfig,
    ReleaseConfig,
    RunnerConfig,
    RuntimeConfig,
    SchedulerConfig,
    SettingConfig,
    SuiteConfig,
)
from pgaswatch.system.text.decoding import decode_text
from pgaswatch.system.text.validation import field_path, first_error

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_SECTIONS: dict[str, type[ConfigSection]] = {
    "": RunnerConfig,
    "runtime": RuntimeConfig,
    "suite": SuiteConfig,
    "scheduler": SchedulerConfig,
    "budget": BudgetConfig,
    "agent": AgentConfig,
}
_REPEATED_SECTIONS: dict[str, type[ConfigSection]] = {
    "settings": SettingConfig,
    "suite.commands": CommandConfig,
    "runtime.releases": ReleaseConfig,
    "runtime.dependencies": DependencyConfig,
}


def load_config(file: Path) -> RunnerConfig:
    try:
        content = tomllib.loads(decode_text(file.read_bytes(), str(file)))
        config = RunnerConfig.model_validate(content)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file} is not valid TOML: {error}") from None
    except ValidationError as error:
        raise InputError(f"{file}: {_explain(error)}") from None
    config.place_in(file.resolve().parent)
    if fault := next(_faults(config), None):
        raise InputError(f"{file}: {fault}")
    return config


def _explain(error: ValidationError) -> str:
    # A misspelt key also makes the right one missing, but it is the cause.
    for fault in error.errors():
        if fault["type"] == "extra_forbidden":
            return _unknown_key(fault["loc"])
    return first_error(error)


def _unknown_key(location: Sequence[int | str]) -> str:
    table = ".".join(part for part in location[:-1] if isinstance(part, str))
    key, unknown = str(location[-1]), f"unknown key {field_path(location)!r}"
    fields = {**_SECTIONS, **_REPEATED_SECTIONS}[table].model_fields
    if table in _REPEATED_SECTIONS and get_close_matches(key, list(fields), cutoff=0.8):
        return f"{unknown}; {_suggestion(key, fields)}"
    for home, model in _SECTIONS.items():
        if key in model.model_fields:
            return f"{unknown}; it belongs {f'under [{home}]' if home else 'above the first table'}"
    return f"{unknown}; {_suggestion(key, fields)}"


def _faults(config: RunnerConfig) -> Iterator[str]:
    """Each check assumes that those before it passed."""
    suite, kind = config.suite, config.runtime.kind
    yield from _faults_in_runtime(config.runtime)
    if config.runtime.is_custom:
        yield from _faults_for_custom_runtime(suite)
    yield from _faults_in_own_benchmarks(config)
    known = catalogue.families(suite.folders)
    for family in suite.families:
        if family not in known:
            yield f"suite.families: no family {family!r}; {_suggestion(family, known)}"
    if not suite.all_families and not suite.commands:
        yield "suite.families: name at least 1 family, or a folder or command of your own"
    offered = [
        variant
        for family in suite.all_families
        for variant in catalogue.measured_variants(family, kind, suite.folders)
    ]
    for variant in suite.variants or []:
        if variant not in offered:
            yield f"suite.variants: no {kind} variant {variant!r}; {_suggestion(variant, offered)}"
    for key, words in ("launcher", suite.launcher), ("control_launcher", suite.control_launcher):
        if words and not any("{ranks}" in word for word in words):
            yield f"suite.{key}: one of its words must hold {{ranks}}"
    yield from _faults_in_placement(suite, config.scheduler)
    yield from _faults_in_settings(config)


def _faults_in_settings(config: RunnerConfig) -> Iterator[str]:
    names = [each.config for each in config.configs]
    for index, setting in enumerate(config.settings):
        if names[index] in names[:index]:
            yield f"settings[{index}]: two settings are named {setting.name!r}"
        if len(names[index]) > MAX_NAME_LENGTH:
            yield f"settings[{index}].name: with `config` it is over {MAX_NAME_LENGTH} characters"
        if setting.launcher and config.runtime.is_custom:
            yield f'settings[{index}].launcher: only commands measure kind = "custom"'
        if setting.launcher and not any("{ranks}" in word for word in setting.launcher):
            yield f"settings[{index}].launcher: one of its words must hold {{ranks}}"


def _faults_for_custom_runtime(suite: SuiteConfig) -> Iterator[str]:
    if not suite.commands:
        yield 'suite.commands: give at least 1, since nothing else measures kind = "custom"'
    for key in ("families", "variants", "folders", "launcher", "control_launcher"):
        if getattr(suite, key):
            yield f'suite.{key}: leave it out, since only commands measure kind = "custom"'
    if "instructions" in suite.measure:
        yield 'suite.measure: instructions cannot be counted for kind = "custom"'


def _faults_in_placement(suite: SuiteConfig, scheduler: SchedulerConfig) -> Iterator[str]:
    if suite.nodes and not (suite.ranks_per_node or scheduler.ranks_per_node):
        yield "suite.nodes: also give suite.ranks_per_node or scheduler.ranks_per_node"
    if suite.ranks_per_node and not suite.nodes:
        yield "suite.ranks_per_node needs suite.nodes; alone, it belongs under [scheduler]"
    if scheduler.reservation and scheduler.kind == "flux":
        yield "scheduler.reservation: Flux has no reservations; name a queue"


def _faults_in_runtime(runtime: RuntimeConfig) -> Iterator[str]:
    if runtime.releases and (runtime.repository or runtime.build):
        yield "runtime.releases takes the place of runtime.repository and runtime.build"
    for key in () if runtime.releases else ("repository", "build"):
        if not getattr(runtime, key):
            yield f"runtime.{key}: field required, unless there are [[runtime.releases]]"
    names = [release.name for release in runtime.releases]
    for index, release in enumerate(runtime.releases):
        if not (release.prefix or release.modules):
            yield f"runtime.releases[{index}]: give {release.name!r} a prefix or modules"
        if release.name in names[:index]:
            yield f"runtime.releases[{index}]: two releases are named {release.name!r}"
        if ".." in release.name:
            yield f"runtime.releases[{index}].name: two dots would read as a range"
    for index, dependency in enumerate(runtime.dependencies):
        if not dependency.version and dependency.name not in KNOWN_DEPENDENCIES:
            yield (
                f"runtime.dependencies[{index}]: name one of {', '.join(KNOWN_DEPENDENCIES)}, or "
                f'write {{ name = "{dependency.name}", version = "a command that prints it" }}'
            )


def _faults_in_own_benchmarks(config: RunnerConfig) -> Iterator[str]:
    suite, kind = config.suite, config.runtime.kind
    for folder in suite.folders:
        if not any(folder.glob(f"{kind}/*.cpp")):
            yield f"suite.folders: found no variant such as {folder / kind / 'NAME.cpp'}"
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", folder.name) or ";" in str(folder):
            yield (
                f"suite.folders: CMake cannot take {folder}; name it with letters, digits and "
                "underscores, in a path without a semicolon"
            )
    names = catalogue.families()
    for name in [
        *(folder.name for folder in suite.folders),
        *(command.name for command in suite.commands),
    ]:
        if name in names:
            yield f"suite: two benchmarks are named {name!r}"
        names.append(name)


def _suggestion(word: str, choices: Iterable[str]) -> str:
    nearest = get_close_matches(word.lower(), list(choices), n=1, cutoff=0)
    return f"did you mean '{nearest[0]}'?" if nearest else "there is none to choose from"
