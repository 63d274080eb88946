"""What the suite holds, and digests of its sources."""

import difflib
import hashlib
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from pgaswatch.errors import InputError
from pgaswatch.system.locations import checkout_folder
from pgaswatch.system.runtimes.registry import measured_runtimes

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


def measured_variants(family: str, kind: str, folders: Sequence[Path] = ()) -> list[str]:
    """Those that a project of this kind runs, which include its layers'."""
    return [name for each in measured_runtimes(kind) for name in variants(family, each, folders)]


def programs(family: str, runtime: str, folders: Sequence[Path] = ()) -> dict[str, list[str]]:
    """The variants of each program, by the program's name."""
    require_known("family", family, families(folders))
    script = suite_folder() / "cmake/list-variants.sh"
    command = ["/bin/sh", str(script), str(family_folder(family, folders)), runtime]
    found = defaultdict(list)
    for line in subprocess.check_output(command, text=True).splitlines():
        program, name, *_ = line.split("/")
        found[program].append(f"{runtime}/{name}")
    return {program: sorted(names) for program, names in found.items()}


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
