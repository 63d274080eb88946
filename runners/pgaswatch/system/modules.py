"""Loads environment modules, for builds, launches and submissions alike."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence

from pgaswatch.errors import InputError, SetupError
from pgaswatch.system.environment import Variables, changes_between
from pgaswatch.system.text.secrets import mask

_MARK = "\npgaswatch's environment: "
_PRINT_ENVIRONMENT = f"import json, os; print({_MARK!r} + json.dumps(dict(os.environ)))"


def module_variables(modules: Sequence[str]) -> Variables:
    """What turns this process's environment into that of a login shell with them loaded."""
    if not modules:
        return {}
    try:
        return changes_between(os.environ, environments_around(modules)[1])
    except SetupError as error:
        raise InputError(f"scheduler.modules: {error}") from None


def environments_around(
    modules: Sequence[str], first: Sequence[str] = ()
) -> tuple[dict[str, str], dict[str, str]]:
    """A login shell's variables before and after it loads `modules`, with `first` loaded."""
    if not modules:
        return {}, {}
    show = shlex.join([sys.executable, "-I", "-c", _PRINT_ENVIRONMENT])
    steps = [_keep_path(), _load(first), show, _load(modules), show]
    # A login shell, since `module` is a shell function. Its profile may print a banner.
    answer = subprocess.run(
        ["bash", "--login", "-c", " && ".join(steps)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    printed = [json.loads(part.partition("\n")[0]) for part in answer.stdout.split(_MARK)[1:]]
    if len(printed) != 2:
        cause = " ".join(mask(answer.stderr).split())[-500:]
        raise SetupError(f"cannot load {', '.join(modules)}: {cause}")
    return printed[0], printed[1]


def _keep_path() -> str:
    """A profile resets PATH, and loading a module that is loaded already would not mend that."""
    if not (loaded := os.environ.get("LOADEDMODULES")):
        return "true"
    path = shlex.quote(os.environ.get("PATH", os.defpath))
    return f'if [ "$LOADEDMODULES" = {shlex.quote(loaded)} ]; then PATH={path}; fi'


def _load(modules: Sequence[str]) -> str:
    return shlex.join(["module", "load", *modules]) if modules else "true"
