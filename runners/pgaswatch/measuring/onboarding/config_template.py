"""Writes a first config."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pgaswatch.documents.runs import ProjectName
from pgaswatch.errors import InputError
from pgaswatch.measuring.config.settings import BudgetConfig
from pgaswatch.measuring.history.credentials import without_credentials
from pgaswatch.measuring.onboarding.detect_environment import (
    Machine,
    build_steps_for,
    detect_machine,
    kind_of,
)
from pgaswatch.measuring.onboarding.detect_releases import FoundReleases
from pgaswatch.system.git import GitError, git
from pgaswatch.system.runtimes.custom import CUSTOM, KINDS
from pgaswatch.system.runtimes.registry import RUNTIMES
from pgaswatch.system.text.validation import first_error

_TEMPLATE = """\
project = {project}
machine = {machine}

[runtime]
kind = {kind}
# An alert says when one of these changed too.
dependencies = {dependencies}
{history}
[suite]
# Doubles from the first to the last. More ranks than a node has take more nodes.
ranks = "1..{cores}"
# "adaptive" repeats a launch only where its timings leave doubt. A number repeats all alike.
launches = "adaptive"
{commands}
[scheduler]
{scheduler}
[budget]
node_hours_per_day = {budget.node_hours_per_day:g}
node_hours_per_job = {budget.node_hours_per_job:g}
"""
_COMMANDS = """
# Both scripts find the runtime's bin/ first on PATH. `run` prints one result a line, as JSON.
[[suite.commands]]
name = "benchmark"
# build = 'COMPILER SOURCE -o "$PGASWATCH_OUTPUT/benchmark"'
# run = 'LAUNCHER -n "$PGASWATCH_RANKS" "$PGASWATCH_OUTPUT/benchmark"'
run = 'echo "suite.commands is not written yet" >&2; exit 1'
"""
_REPOSITORY = """\
repository = {repository}
branch = {branch}
# Each step runs in a checkout. Together they must install into $PGASWATCH_PREFIX.
build = [
{steps}]
# true keeps the build folder from one commit to the next. That is much quicker, but it relies
# on the runtime's own dependency tracking.
incremental = {incremental}
"""


def config_for_checkout(checkout: Path, kind: str | None, *, incremental: bool = False) -> str:
    try:
        root = Path(git(checkout, "rev-parse", "--show-toplevel"))
        files = git(root, "ls-files", "-z").split("\0")
    except GitError as error:
        raise InputError(
            f"{checkout} is neither a checkout of the runtime nor an installed one: {error}"
        ) from None
    if not (branch := git(root, "branch", "--show-current")):
        raise InputError(f"{root} is on no branch; check out the one to follow")
    if not (kind := kind or kind_of(files)):
        headers = ", ".join(runtime.header for runtime in RUNTIMES.values())
        raise InputError(f"{root} has none of {headers}; name its kind with --kind, or custom")

    steps = build_steps_for(files) or ['echo "runtime.build is not written yet" >&2; exit 1']
    history = _REPOSITORY.format(
        repository=_toml(_upstream_of(root, branch) or str(root)),
        branch=_toml(branch),
        steps="".join(f"  '{step}',\n" for step in steps),
        incremental=_toml(incremental),
    )
    return _fill_in(root.name, kind, history, detect_machine())


def config_for_releases(found: FoundReleases) -> str:
    tables = [
        "\n[[runtime.releases]]\n" + _keys(release.model_dump(mode="json", exclude_defaults=True))
        for release in found.releases
    ]
    machine = detect_machine()
    # The release that the user happens to have loaded would conflict with the others.
    packages = {name.partition("/")[0] for release in found.releases for name in release.modules}
    loaded = machine.scheduler.modules
    machine.scheduler.modules = [name for name in loaded if name.partition("/")[0] not in packages]
    return _fill_in(found.package, found.kind, "\n# Oldest first." + "".join(tables), machine)


def _fill_in(name: str, kind: str, history: str, machine: Machine) -> str:
    return _TEMPLATE.format(
        project=_toml(re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60] or "runtime"),
        machine=_toml(machine.name),
        kind=_toml(kind),
        dependencies=_toml(KINDS[kind].dependencies),
        history=history,
        cores=machine.cores,
        commands=_COMMANDS if kind == CUSTOM.name else "",
        scheduler=_keys({"kind": "local", **machine.scheduler.model_dump(exclude_defaults=True)}),
        budget=BudgetConfig(),
    )


def _keys(table: Mapping[str, object]) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in table.items())


def _upstream_of(root: Path, branch: str) -> str | None:
    """New commits arrive there, and not in somebody's checkout."""
    try:
        url = git(root, "remote", "get-url", git(root, "config", f"branch.{branch}.remote"))
    except GitError:
        return None
    # A password does not belong in a file that gets shared.
    return without_credentials(url)[0] if ":" in url else str(root / url)


def _toml(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)


def with_project(config: str, project: str) -> str:
    try:
        TypeAdapter(ProjectName).validate_python(project)
    except ValidationError as error:
        raise InputError(f"--project: {first_error(error)}") from None
    return f"project = {_toml(project)}\n" + config.partition("\n")[2]
