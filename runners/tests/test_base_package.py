import subprocess
import sys

import pytest

from pgaswatch.system.text.units import format_value

IMPORT_EVERYTHING = """
import importlib, pkgutil, sys, pgaswatch
for module in pkgutil.walk_packages(pgaswatch.__path__, "pgaswatch."):
    if module.name.rpartition(".")[2] not in ("differences", "ratios"):
        importlib.import_module(module.name)
print(*sys.modules)
"""


def test_it_needs_nothing_of_the_server_extra():
    loaded = set(
        subprocess.check_output([sys.executable, "-c", IMPORT_EVERYTHING], text=True).split()
    )

    assert "pgaswatch.measuring.workflows.run_command" in loaded
    assert not loaded & {"pgaswatch_server", "celery", "fastapi", "scipy", "sqlalchemy"}


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (1.2e-7, "s", "120 ns"),
        (9.999e-7, "s", "1 µs"),
        (4e-10, "s", "0.4 ns"),
        (0, "s", "0 s"),
        (2.5e9, "B/s", "2.5 GB/s"),
        (0.01234, "GUP/s", "0.0123 GUP/s"),
        (6, "", "6"),
        (9.99e7, "updates/s", "99.9 million updates/s"),
        (1.5e-5, "GUP/s", "0.000015 GUP/s"),
    ],
)
def test_values_are_shown_in_readable_units(value, unit, text):
    assert format_value(value, unit) == text
