"""The Python names that the manual lists as public."""

import importlib
import re

from pgaswatch.system.locations import shipped_root

FIRST_RELEASE = {
    "pgaswatch.queries": {"Project", "Query"},
    "pgaswatch.documents": {"StoredResult", "Result", "Run", "Commit", "CommitGraph"},
    "pgaswatch.client": {"Client", "UnreachableError", "RejectedError", "ConflictError"},
    "pgaswatch.errors": {"PgaswatchError", "InputError"},
}


def test_every_listed_name_exists_and_none_was_dropped():
    page = (shipped_root() / "docs/python.md").read_text()
    rows = re.findall(r"(?m)^\| `(pgaswatch[\w.]*)` \|([^|]*)\|", page)
    listed = {module: set(re.findall(r"`(\w+)`", names)) for module, names in rows}

    for module, names in FIRST_RELEASE.items():
        assert names <= listed[module]
    for module, names in listed.items():
        assert names <= set(dir(importlib.import_module(module)))
