"""All that a launch may load or run besides its program: the prefix, and the system's libraries."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pgaswatch.batch.machine_code.elf import Elf, is_elf
from pgaswatch.batch.machine_code.graph import CodeGraph
from pgaswatch.batch.machine_code.pieces import Piece, digest_of, pieces_of
from pgaswatch.batch.machine_code.stamps import without_stamps
from pgaswatch.system.environment import Variables
from pgaswatch.system.processes import output_of

# What these hold reaches a launch only through the program.
_FOR_BUILDS_OR_PEOPLE = {"include", "cmake", "pkgconfig", "modulefiles", "doc", "man", "info"}
_FOR_BUILDS = {".a", ".la", ".o", ".mod"}
# Where `footprint` keeps what it measured of its own build.
_MEASURED = "build_cost"
_LOADED = re.compile(r"(?:=> |\t)(/.*) \(0x")


@dataclass(frozen=True)
class Installation:
    prefix: Path
    stamps: Sequence[bytes]
    env: Variables
    binaries: dict[Path, list[Piece]]
    other_files: str
    """A digest of the launcher's scripts, the settings and the like."""
    outside: frozenset[Path]
    """The files elsewhere that these link to or load."""

    @classmethod
    def read(cls, prefix: Path, commit: str, env: Variables) -> "Installation":
        # A compiler cache makes paths relative, which leaves the name of the build's folder.
        folders = [str(prefix), *(part for part in prefix.parts if part.startswith(commit[:7]))]
        stamps = [*map(os.fsencode, folders), commit.encode(), commit[:7].encode()]
        binaries, others, outside = {}, [], set()
        for file in _files_under(prefix):
            if not file.resolve().is_relative_to(prefix.resolve()):
                outside.add(file.resolve())
            elif file.is_symlink() or not is_elf(file):
                content = bytes(file.readlink()) if file.is_symlink() else file.read_bytes()
                others.append([without_stamps(each, stamps) for each in (bytes(file), content)])
            else:
                binaries[file.resolve()] = pieces_of(Elf.read(file, env), stamps, env)
        outside |= _loaded_by(binaries, env) - binaries.keys()
        return cls(prefix, stamps, env, binaries, digest_of(sorted(others)), frozenset(outside))

    def headers(self) -> str:
        """A digest of them."""
        files = (file for folder in self.prefix.rglob("include") for file in folder.rglob("*"))
        texts = (file.read_bytes() for file in sorted(files) if file.is_file())
        return digest_of([digest_of(without_stamps(text, self.stamps)) for text in texts])

    def load(self, program: Path) -> "LoadedProgram":
        elf, loaded = Elf.read(program, self.env), _loaded_by([program], self.env)
        outside = sorted(self.outside | loaded - self.binaries.keys())
        linked = [each for each in pieces_of(elf, self.stamps, self.env) if each.name != _MEASURED]
        own = [linked, *self.binaries.values()]
        # Nothing shows which functions of a plug-in or a launcher are used.
        unseen = (each for path in self.binaries.keys() - loaded for each in self.binaries[path])
        roots = [*(piece.name for piece in unseen), *_imports_of(loaded & {*outside}, self.env)]
        graph = CodeGraph((piece for pieces in own for piece in pieces), roots)
        whole = digest_of(self.other_files, sorted(map(_digest_of_file, own)))
        # Only there does objdump name the target of every instruction.
        reachable = digest_of(self.other_files, sorted(graph.reachable().items()))
        return LoadedProgram(graph, whole, reachable if elf.is_x86_64 else whole, outside)


@dataclass(frozen=True)
class LoadedProgram:
    graph: CodeGraph
    whole: str
    reachable: str
    outside: list[Path]


def _digest_of_file(pieces: Sequence[Piece]) -> str:
    return digest_of(sorted((each.name, each.digest, each.offset) for each in pieces))


def _files_under(prefix: Path) -> Iterator[Path]:
    """A link to a folder counts as a file."""
    for parent, folders, files in os.walk(prefix):
        folders[:] = set(folders) - _FOR_BUILDS_OR_PEOPLE
        for path in (Path(parent, name) for name in (*files, *folders)):
            if path.is_symlink() or (path.is_file() and path.suffix not in _FOR_BUILDS):
                yield path


def _loaded_by(binaries: Iterable[Path], env: Variables) -> set[Path]:
    loaded: set[Path] = set()
    for binary in binaries:
        # ldd refuses a file that loads nothing.
        with suppress(subprocess.CalledProcessError):
            said = output_of(["ldd", str(binary)], env)
            loaded.update(Path(path).resolve() for path in _LOADED.findall(said))
    return loaded


def _imports_of(libraries: set[Path], env: Variables) -> list[str]:
    """A library of the system's may call back into the runtime, as into its `malloc`."""
    command = ["nm", "--dynamic", "--undefined-only", *map(str, sorted(libraries))]
    return re.findall(r" [Uw] ([^@\s]+)", output_of(command, env)) if libraries else []
