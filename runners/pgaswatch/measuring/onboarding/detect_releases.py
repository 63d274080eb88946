"""Names and orders the installed releases that `init` is given."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path, PurePath

from pgaswatch.errors import InputError, SetupError
from pgaswatch.measuring.builds.installations import find_installation
from pgaswatch.measuring.config.settings import ReleaseConfig
from pgaswatch.system.runtimes.custom import CUSTOM
from pgaswatch.system.runtimes.registry import IN_DETECTION_ORDER, RUNTIMES, find_wrapper

_KINDS = [runtime.name for runtime in IN_DETECTION_ORDER]


@dataclass(frozen=True)
class FoundReleases:
    package: str
    kind: str
    releases: list[ReleaseConfig]


def is_prefix(folder: Path, kind: str | None) -> bool:
    """A runtime's checkout may have a wrapper in bin/ too."""
    has_wrapper = any(find_wrapper(each, str(folder / "bin")) for each in _KINDS)
    is_custom = kind == CUSTOM.name and (folder / "bin").is_dir()
    return (has_wrapper or is_custom) and not (folder / ".git").exists()


def find_releases(
    prefixes: Sequence[Path], modules: Sequence[str], kind: str | None
) -> FoundReleases:
    if prefixes and modules:
        raise InputError("name the releases by their prefixes or by --module, not by both")
    places = list(dict.fromkeys([*modules, *(os.path.abspath(path) for path in prefixes)]))  # noqa: PTH100
    package, names = _names(places)
    releases = [
        ReleaseConfig(name=name, modules=[place])
        if modules
        else ReleaseConfig(name=name, prefix=Path(place))
        for name, place in zip(names, places, strict=True)
    ]
    releases.sort(key=lambda release: version_order(release.name))
    errors = []
    for candidate in [kind] if kind else _KINDS:
        try:
            for release in releases:
                find_installation(release, candidate)
            return FoundReleases(package, candidate, releases)
        except SetupError as error:
            errors.append((releases.index(release), str(error)))
    # The kind that most of them are says best what the next one lacks.
    found, cause = max(errors, key=lambda error: error[0])
    if not found and not kind and prefixes:
        wrappers = ", ".join(runtime.wrappers[0] for runtime in RUNTIMES.values())
        cause = f"{releases[0].prefix} is not an installed runtime: its bin/ has none of {wrappers}"
        cause += "; for any other runtime, give --kind custom"
    raise InputError(cause)


def _names(places: Sequence[str]) -> tuple[str, list[str]]:
    """/sw/mpich/4.1/gcc and /sw/mpich/4.2/gcc are "4.1" and "4.2" of "mpich"."""
    paths = [PurePath(place).parts for place in places]
    if len(paths) == 1:
        return _package_of(paths[0]), [paths[0][-1]]
    shortest = min(map(len, paths))
    start = min(_shared_length(paths), shortest - 1)
    shared_end = _shared_length([path[::-1] for path in paths])
    end = min(shared_end, shortest - start - 1)
    names = ["-".join(path[start : len(path) - end]) for path in paths]
    stem = re.match(r"[A-Za-z][^\d]*", names[0][: _shared_length(names)])
    return stem[0] if stem else paths[0][max(start - 1, 0)], names


def _package_of(path: Sequence[str]) -> str:
    """/opt/upcxx, /opt/upcxx-2023.9 and /opt/upcxx/v2023.9 are all of "upcxx"."""
    stem = re.match(r"[A-Za-z]{2}[^\d]*", path[-1])
    return stem[0] if stem else path[-2:][0]


def _shared_length(sequences: Sequence[Sequence[str]]) -> int:
    columns = zip(*sequences, strict=False)
    return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))


def version_order(name: str) -> list[tuple[int, int | str]]:
    """4.9 comes before 4.10, and 4.10rc1 before 4.10."""
    parts = re.findall(r"\d+|[^\W\d]+", name)
    return [*((2, int(part)) if part.isdecimal() else (0, part) for part in parts), (1, 0)]
