"""Writes a first config."""

import json
import re
from pathlib import Path

from pgaswatch.errors import InputError
from pgaswatch.git import GitError, git
from pgaswatch.onboarding.survey import build_steps_for, kind_of, survey_machine
from pgaswatch.runner.settings import BudgetConfig
from pgaswatch.suite.runtimes import Runtime

_TEMPLATE = """\
project = {project}
machine = {machine}

[runtime]
kind = {kind}
repository = {repository}
branch = {branch}
# Each step runs in a checkout. Together they must install into $PGASWATCH_PREFIX.
build = [
{steps}]

[suite]
# Doubles from the first to the last. More ranks than a node has take more nodes.
ranks = "1..{cores}"

[scheduler]
{scheduler}
[budget]
node_hours_per_day = {budget.node_hours_per_day:g}
node_hours_per_job = {budget.node_hours_per_job:g}
"""


def draft_config(checkout: Path, kind: Runtime | None) -> str:
    try:
        root = Path(git(checkout, "rev-parse", "--show-toplevel"))
        files = git(root, "ls-files", "-z").split("\0")
    except GitError as error:
        raise InputError(f"{checkout} is not a checkout of the runtime: {error}") from None
    if not (branch := git(root, "branch", "--show-current")):
        raise InputError(f"{root} is on no branch; check out the one to follow")
    if not (kind := kind or kind_of(files)):
        raise InputError(f"{root} has no upcxx.hpp, shmem.h or mpi.h; name its kind with --kind")

    machine = survey_machine()
    scheduler = {"kind": "local", **machine.scheduler.model_dump(exclude_defaults=True)}
    steps = build_steps_for(files) or ['echo "runtime.build is not written yet" >&2; exit 1']
    return _TEMPLATE.format(
        project=_toml(re.sub(r"[^a-z0-9]+", "-", root.name.lower()).strip("-")[:60] or "runtime"),
        machine=_toml(machine.name),
        kind=_toml(kind),
        repository=_toml(_upstream_of(root, branch) or str(root)),
        branch=_toml(branch),
        steps="".join(f"  '{step}',\n" for step in steps),
        cores=machine.cores,
        scheduler="".join(f"{key} = {_toml(value)}\n" for key, value in scheduler.items()),
        budget=BudgetConfig(),
    )


def _upstream_of(root: Path, branch: str) -> str | None:
    """New commits arrive there, and not in somebody's checkout."""
    try:
        url = git(root, "remote", "get-url", git(root, "config", f"branch.{branch}.remote"))
    except GitError:
        return None
    # A password does not belong in a file that gets shared.
    return re.sub(r"(?<=://)[^/@]*:[^/@]*@", "", url) if ":" in url else str(root / url)


def _toml(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)
