"""Environments for child processes. This process's own is never changed."""

import os
from collections.abc import Mapping
from types import MappingProxyType

Variables = Mapping[str, str | None]
"""Changes to this process's environment. None removes a variable."""

NO_VARIABLES: Variables = MappingProxyType({})
# No child gets it, since a pull request's code could post with it.
FORGE_TOKEN = "PGASWATCH_FORGE_TOKEN"


def environment_with(variables: Variables) -> dict[str, str]:
    merged = {**os.environ, **variables, FORGE_TOKEN: None}
    return {name: value for name, value in merged.items() if value is not None}


def changes_between(before: Mapping[str, str], after: Mapping[str, str]) -> dict[str, str | None]:
    names = sorted(before.keys() | after.keys())
    return {name: after.get(name) for name in names if before.get(name) != after.get(name)}
