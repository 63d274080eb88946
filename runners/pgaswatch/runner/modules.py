"""Loads environment modules, for builds, launches and submissions alike."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from pgaswatch.errors import InputError

_MARK = "\npgaswatch's environment: "
# A login shell, since `module` is a shell function. Its profile may print a banner.
_SCRIPT = 'python=$1 program=$2; shift 2; module load "$@" && "$python" -I -c "$program"'
_PRINT_ENVIRONMENT = f"import json, os; print({_MARK!r} + json.dumps(dict(os.environ)))"


def environment_with(modules: Sequence[str]) -> dict[str, str]:
    if not modules:
        return dict(os.environ)
    answer = subprocess.run(
        ["bash", "--login", "-c", _SCRIPT, "bash", sys.executable, _PRINT_ENVIRONMENT, *modules],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    _, found, printed = answer.stdout.partition(_MARK)
    if not found:
        cause = " ".join(answer.stderr.split())[-500:]
        raise InputError(f"scheduler.modules: cannot load {', '.join(modules)}: {cause}")
    return dict(json.loads(printed.partition("\n")[0]))


@contextmanager
def environment_as(variables: Mapping[str, str]) -> Iterator[None]:
    earlier = dict(os.environ)
    _replace_environment(variables)
    try:
        yield
    finally:
        _replace_environment(earlier)


def _replace_environment(variables: Mapping[str, str]) -> None:
    """Name by name, so that another thread never finds it empty."""
    os.environ.update(variables)
    for name in os.environ.keys() - variables.keys():
        del os.environ[name]
