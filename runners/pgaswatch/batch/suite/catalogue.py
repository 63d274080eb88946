"""What the suite holds, read from its file names by the same rules as its CMake files."""

import difflib
import hashlib
from collections.abc import Sequence
from pathlib import Path

from pgaswatch.errors import InputError
from pgaswatch.system.locations import checkout_folder
from pgaswatch.system.runtimes.registry import RUNTIMES

_MODE = "MODE"
_SHARED_SOURCES = ("CMakeLists.txt", "cmake", "harness", "runtimes")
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
    sources = (family_folder(family, folders) / runtime).glob("*.cpp")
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
    """A digest of all sources, which says whether a build can be used again."""
    versions = [harness_version(), *(family_version(name, folders) for name in families(folders))]
    return hashlib.sha256("".join(versions).encode()).hexdigest()[:12]


def harness_version() -> str:
    """A digest of the sources that every family is built from."""
    return _digest([suite_folder() / name for name in _SHARED_SOURCES])


def family_version(family: str, folders: Sequence[Path] = ()) -> str:
    """A digest of the family's own sources, and of the multigrid library if it uses that."""
    own = family_folder(family, folders)
    return _digest([own, *_libraries_of(own)])


def shared_sources(family: str, folders: Sequence[Path] = ()) -> list[Path]:
    """What building the family needs, apart from its own folder."""
    shared = [suite_folder() / name for name in _SHARED_SOURCES]
    libraries = _libraries_of(family_folder(family, folders))
    return [source for path in [*shared, *libraries] for source in sources_in(path)]


def _libraries_of(own: Path) -> list[Path]:
    uses_multigrid = any(b'"multigrid/' in source.read_bytes() for source in sources_in(own))
    return [suite_folder() / "multigrid"] if uses_multigrid else []


def family_folder(family: str, folders: Sequence[Path]) -> Path:
    shipped = suite_folder() / "families" / family
    return next((folder for folder in folders if folder.name == family), shipped)


def sources_in(path: Path) -> list[Path]:
    files = sorted([path, *path.rglob("*")])
    return [file for file in files if file.suffix in _SOURCE_SUFFIXES and file.is_file()]


def _digest(paths: Sequence[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        for source in sources_in(path):
            name = source.relative_to(path.parent)
            digest.update(f"{name}\0".encode() + source.read_bytes() + b"\0")
    return digest.hexdigest()[:12]


def require_known(kind: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        nearest = difflib.get_close_matches(name, known, n=1, cutoff=0)
        hint = f"; the nearest is '{nearest[0]}'" if nearest else ""
        raise InputError(f"unknown {kind} '{name}'{hint} (known: {', '.join(known)})")
