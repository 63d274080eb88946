"""The runner's TOML file. docs/runner.md describes each key."""

import sys
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from pgaswatch.documents import Count, Message, Name, ProjectName
from pgaswatch.errors import InputError
from pgaswatch.suite import catalogue
from pgaswatch.suite.runtimes import Runtime, Size
from pgaswatch.text_files import decode_text
from pgaswatch.validation import field_path, first_fault

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

Seconds = Annotated[float, Field(gt=0, le=30 * 86_400)]
Text = Annotated[Message, Field(min_length=1)]
VariableName = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
_each_once = AfterValidator(lambda items: list(dict.fromkeys(items)))


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class RuntimeConfig(_Table):
    kind: Runtime
    repository: Text
    branch: Name | None = None
    build: list[Text] = Field(min_length=1)
    incremental: bool = False
    build_timeout: Seconds = 3_600


class SuiteConfig(_Table):
    families: Annotated[list[str], _each_once] = Field(
        default_factory=catalogue.families, min_length=1
    )
    variants: list[str] | None = Field(default=None, min_length=1)
    size: Size = "nightly"
    ranks: Annotated[list[Count], _each_once] = Field(default=[1, 2], min_length=1)
    launches: Count = 3
    launcher: list[Text] | None = Field(default=None, min_length=1)
    launch_timeout: Seconds = 900
    controls: bool = True

    def variants_of(self, family: str, runtime: Runtime) -> list[str]:
        offered = catalogue.variants(family, runtime)
        return [it for it in offered if self.variants is None or it in self.variants]


class RunnerConfig(_Table):
    project: ProjectName
    machine: Name
    config: Name = "default"
    work_dir: Text | None = None
    runtime: RuntimeConfig
    suite: SuiteConfig = Field(default_factory=SuiteConfig)
    environment: dict[VariableName, Message] = {}


_TABLES: dict[str, type[_Table]] = {
    "": RunnerConfig,
    "runtime": RuntimeConfig,
    "suite": SuiteConfig,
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
    if fault := _fault_in_suite(config):
        raise InputError(f"{file}: {fault}")

    # Paths are relative to the file, so that cron can run it from anywhere.
    folder = file.resolve().parent
    if config.work_dir:
        config.work_dir = str((folder / Path(config.work_dir).expanduser()).resolve())
    is_remote = ":" in config.runtime.repository.partition("/")[0]
    if not is_remote:
        config.runtime.repository = str(folder / Path(config.runtime.repository).expanduser())
    return config


def _explain(error: ValidationError) -> str:
    # A misspelt key also makes the right one missing, but it is the cause.
    for fault in error.errors():
        if fault["type"] == "extra_forbidden":
            return _unknown_key(fault["loc"])
    return first_fault(error)


def _unknown_key(location: Sequence[int | str]) -> str:
    table, key = field_path(location[:-1]), str(location[-1])
    unknown = f"unknown key {field_path(location)!r}"
    for home, model in _TABLES.items():
        if key in model.model_fields:
            return f"{unknown}; it belongs {f'under [{home}]' if home else 'above the first table'}"
    return f"{unknown}; did you mean '{_nearest(key, _TABLES[table].model_fields)}'?"


def _fault_in_suite(config: RunnerConfig) -> str | None:
    suite, kind = config.suite, config.runtime.kind
    for family in suite.families:
        if family not in (known := catalogue.families()):
            return (
                f"suite.families: no family {family!r}; did you mean '{_nearest(family, known)}'?"
            )
    offered = [variant for family in suite.families for variant in catalogue.variants(family, kind)]
    for variant in suite.variants or []:
        if variant not in offered:
            nearest = _nearest(variant, offered)
            return f"suite.variants: no {kind} variant {variant!r}; did you mean '{nearest}'?"
    if suite.launcher and not any("{ranks}" in word for word in suite.launcher):
        return "suite.launcher: one of its words must hold {ranks}"
    return None


def _nearest(word: str, choices: Iterable[str]) -> str:
    return get_close_matches(word.lower(), list(choices), n=1, cutoff=0)[0]
