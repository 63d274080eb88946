"""Installs a release of MPICH from conda-forge."""

import subprocess
from pathlib import Path

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.locations import checkout_folder


def install_mpich(prefix: Path, version: str) -> None:
    if subprocess.run([checkout_folder("setup") / "mpich.sh", prefix, version]).returncode:
        raise PgaswatchError(f"cannot install MPICH {version}")
