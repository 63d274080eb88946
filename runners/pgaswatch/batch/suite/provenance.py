"""Proves that a program was linked with, and loaded, the runtime under a given prefix."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from pydantic import BaseModel

_LIBRARY = re.compile(r"(lib.+?)\.(?:a|so(?:\.\d+)*)")
# Linkers write an input as "path", "(archive)member", "archive(member)", "-lname (path)" or
# "trace: path".
_TRACE_SEPARATORS = re.compile(r"[()\n]|\btrace: ")
# A prefix may carry copies of these, but they are the compiler's and prove nothing of a runtime.
_TOOLCHAIN = re.compile(
    r"lib(atomic|c|c_nonshared|c\+\+|c\+\+abi|dl|gcc|gcc_eh|gcc_s|gomp|m|mvec|pthread|rt|stdc\+\+|util)"
)
# Nor do these, which single families use.
_FAMILIES_OWN = {"libfftw3", "libz"}
_NO_LIBRARIES = {"include", "share", "site-packages", "sysroot", ".git"}


class Prefix(BaseModel):
    """An installed runtime, and the files that are its libraries."""

    folder: Path
    libraries: dict[str, list[Path]]
    """Real paths, by a name such as "libmpi"."""

    @classmethod
    def scan(cls, folder: Path) -> "Prefix":
        libraries: dict[str, set[Path]] = {}
        # A site's prefix often links to folders elsewhere, and a link may lead in a circle.
        visited = {folder.resolve()}
        for parent, folders, files in os.walk(folder, followlinks=True):
            targets = {Path(parent, name).resolve(): name for name in set(folders) - _NO_LIBRARIES}
            folders[:] = [
                name
                for target, name in targets.items()
                if target not in visited and target not in folder.resolve().parents
            ]
            visited.update(targets)
            for file in files:
                if name := _library_name(file):
                    libraries.setdefault(name, set()).add(Path(parent, file).resolve())
        return cls(folder=folder, libraries={name: sorted(p) for name, p in libraries.items()})

    def own(self, paths: Iterable[Path]) -> list[Path]:
        """The real paths of those that are this prefix's libraries."""
        return sorted({path.resolve() for path in paths if self._provides(path)})

    def link_violation(self, inputs: Sequence[Path]) -> str | None:
        if stray := self._stray(inputs):
            return f"the linker took {stray} in place of the copy under {self.folder}"
        if not self.own(inputs):
            taken = ", ".join(str(path) for path in inputs if _library_name(path.name))
            return f"the linker took no library from under {self.folder}; it took: {taken}"
        return None

    def load_violation(self, linked: Sequence[Path], loaded: Sequence[Path]) -> str | None:
        advice = "check LD_LIBRARY_PATH and LD_PRELOAD"
        if stray := self._stray(loaded):
            return f"the launch loaded {stray} in place of the copy under {self.folder}; {advice}"
        is_static = any(path.suffix == ".a" for path in linked)
        if not is_static and not self.own(loaded):
            return (
                f"the launch loaded no library from under {self.folder}; {advice}, and that the "
                "wrapper's -l options follow its arguments, or the linker drops them as unneeded"
            )
        return None

    def _provides(self, path: Path) -> bool:
        return path.resolve() in self.libraries.get(_library_name(path.name) or "", [])

    def _stray(self, paths: Iterable[Path]) -> Path | None:
        namesakes = (path for path in paths if _library_name(path.name) in self.libraries)
        return next((path for path in namesakes if not self._provides(path)), None)


def linked_libraries(trace: str) -> list[Path]:
    """The libraries in a linker's --trace, less the suite's own and the compiler's."""
    paths = (Path(piece.strip()) for piece in _TRACE_SEPARATORS.split(trace))
    return list(dict.fromkeys(p for p in paths if p.is_absolute() and _library_name(p.name)))


def _library_name(file_name: str) -> str | None:
    match = _LIBRARY.fullmatch(file_name)
    if not match or _TOOLCHAIN.fullmatch(match[1]) or match[1] in _FAMILIES_OWN:
        return None
    return match[1]
