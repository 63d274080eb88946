"""The config's part of a run's environment: settings that would move a timing if they changed."""

import hashlib
import json
import subprocess

from pydantic import JsonValue

from pgaswatch.batch.suite.catalogue import family_version, harness_version
from pgaswatch.documents.runs import BENCHMARK_FACT_PREFIX, SETTINGS_KEY
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.system.environment import NO_VARIABLES, Variables, environment_with
from pgaswatch.system.programs import require_compiler
from pgaswatch.system.runtimes.registry import BUILD_VARIABLES, TUNING_PREFIXES
from pgaswatch.system.text.redaction import is_secret, is_setting
from pgaswatch.system.text.secrets import mask

_PLACEMENT = {"constraint", "modules", "ranks_per_node", "cores_per_rank", "exclusive"}


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


def compiler_version(env: Variables) -> str:
    answer = subprocess.run(
        [require_compiler(env), "--version"], env=environment_with(env), capture_output=True
    )
    return answer.stdout.decode(errors="replace").partition("\n")[0]


def inherited_settings(config: RunnerConfig, env: Variables = NO_VARIABLES) -> dict[str, str]:
    """The variables of the user's shell that tune a build or a launch, as the config's do."""
    return {
        name: value
        for name, value in environment_with(env).items()
        if (name in BUILD_VARIABLES or name.startswith(TUNING_PREFIXES))
        and is_setting(name)
        and name not in config.environment
    }


def fingerprint(config: RunnerConfig) -> dict[str, JsonValue]:
    suite = config.suite
    return {
        "suite": harness_version(),
        **{
            f"{BENCHMARK_FACT_PREFIX}{family}": family_version(family, suite.folders)
            for family in suite.all_families
        },
        "size": suite.size,
        SETTINGS_KEY: {**_digests(config), **_tuning(config)},
    }


def _tuning(config: RunnerConfig) -> dict[str, str]:
    """The variables that are known to hold no secret, so that an alert can give their values."""
    return {
        name: mask(value)
        for name, value in {**inherited_settings(config), **config.environment}.items()
        if is_setting(name) and not is_secret(name, value)
    }


def _digests(config: RunnerConfig) -> dict[str, str]:
    """Steps and other variables may hold secrets."""
    suite = config.suite
    parts = {
        "the build steps": config.runtime.build,
        "the launcher": suite.launcher,
        "the controls' launcher": suite.control_launcher,
        "the commands": [(command.build, command.run) for command in suite.commands],
        "the placement": config.scheduler.model_dump(include=_PLACEMENT, exclude_defaults=True),
        # A new token is no change of the machine, and a digest would let a weak one be guessed.
        "the other variables": {
            name: value
            for name, value in config.environment.items()
            if not (is_setting(name) or is_secret(name, value))
        },
    }
    # Only what is set counts, so that a new part does not look like a change of every machine.
    return {name: digest(part) for name, part in parts.items() if part}
