"""Keeps the builds within a size, by removing those that were used longest ago."""

import os
import shutil
from collections.abc import Collection
from pathlib import Path


def mark_used(build: Path) -> None:
    os.utime(build)


def prune_builds(builds: Path, limit_bytes: float, needed: Collection[Path], since: float) -> None:
    """Spares builds that hold a `needed` path, and those used after the time `since`."""
    newest_first = sorted(builds.glob("*"), key=lambda build: -build.stat().st_mtime)
    total = 0
    for build in newest_first:
        total += _bytes_in(build)
        spared = build.stat().st_mtime >= since or any(build in path.parents for path in needed)
        if total > limit_bytes and not spared:
            # First, so that a half-removed build is never taken for a whole one.
            (build / "installed").unlink(missing_ok=True)
            for record in build.rglob("suite.json"):
                record.unlink()
            shutil.rmtree(build, ignore_errors=True)


def _bytes_in(folder: Path) -> int:
    return sum(path.lstat().st_blocks * 512 for path in folder.rglob("*"))
