"""What the suite holds, read from its file names by the same rules as its CMake files."""

import difflib
import hashlib
from collections.abc import Sequence
from pathlib import Path

from pgaswatch.errors import InputError
from pgaswatch.runtimes.registry import (
    RUNTIMES,
)
from pgaswatch.system.locations import checkout_folder

_MODE = "MODE"
_SOURCE_FOLDERS = ("cmake", "families", "harness", "multigrid", "runtimes")
_SOURCE_SUFFIXES = {".cmake", ".cpp", ".h", ".hpp", ".sh", ".txt"}


def suite_folder() -> Path:
    return checkout_folder("benchmarks")


def families(folders: Sequence[Path] = ()) -> list[str]:
    """Each of `folders` is a family of the user's own."""
    shipped = {source.parent.name for source in suite_folder().glob("families/*/*.cpp")}
    return sorted(shipped | {folder.name for folder in folders})


def variants(family: str, runtime: str, folders: Sequence[Path] = ()) -> list[str]:
    return sorted(name for names in programs(family, runtime, folders).values() for name in names)


def programs(family: str, runtime: str, folders: Sequence[Path] = ()) -> dict[str, list[str]]:
    """The variants of each program, by the program's name."""
    require_known("family", family, families(folders))
    own = next((folder for folder in folders if folder.name == family), None)
    sources = ((own or suite_folder() / "families" / family) / runtime).glob("*.cpp")
    names = sorted(f"{runtime}/{source.stem}" for source in sources)
    if RUNTIMES[runtime].has_completion_modes:
        found = {
            f"{family}-{runtime}-eager": [name.replace(_MODE, "eager") for name in names],
            f"{family}-{runtime}-defer": [
                name.replace(_MODE, "defer") for name in names if _MODE in name
            ],
        }
    else:
        found = {f"{family}-{runtime}": names}
    return {program: held for program, held in found.items() if held}


def suite_version(folders: Sequence[Path] = ()) -> str:
    """A digest of the sources that can move a timing."""
    root = suite_folder()
    sources = [path for folder in _SOURCE_FOLDERS for path in (root / folder).rglob("*")]
    digest = hashlib.sha256()
    named = [(path.relative_to(root), path) for path in sorted([root / "CMakeLists.txt", *sources])]
    named += [
        (path.relative_to(own.parent), path) for own in folders for path in sorted(own.rglob("*"))
    ]
    for name, source in named:
        if source.suffix in _SOURCE_SUFFIXES and source.is_file():
            digest.update(f"{name}\0".encode() + source.read_bytes() + b"\0")
    return digest.hexdigest()[:12]


def require_known(kind: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        nearest = difflib.get_close_matches(name, known, n=1, cutoff=0)
        hint = f"; the nearest is '{nearest[0]}'" if nearest else ""
        raise InputError(f"unknown {kind} '{name}'{hint} (known: {', '.join(known)})")
