"""Where pgaswatch keeps and finds its files."""

import os
from pathlib import Path

from pgaswatch.errors import PgaswatchError


def shipped_root() -> Path:
    """The checkout, or the parts of it that a wheel holds."""
    package = Path(__file__).resolve().parents[1]
    return package / "shipped" if (package / "shipped").is_dir() else package.parents[1]


def checkout_folder(relative: str) -> Path:
    """A folder that ships beside the code, such as `benchmarks` or `migrations`."""
    folder = shipped_root() / relative
    if not folder.is_dir():
        raise PgaswatchError(f"{folder} is missing; install pgaswatch again")
    return folder


def cache_folder() -> Path:
    """For files that can be built again."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pgaswatch"


def data_folder() -> Path:
    """For files that must be kept."""
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "pgaswatch"
