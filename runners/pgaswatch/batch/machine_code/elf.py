"""The sections, symbols, relocations and instructions of a linked file, as binutils reads them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pgaswatch.system.environment import Variables
from pgaswatch.system.processes import output_of

_SECTION = re.compile(
    r"^ *\[ *\d+\] (\S+) +(\w+) +(\w+) (\w+) (\w+) \w+ +(\w*A\w*) .* (\d+)$", re.M
)
_SYMBOL = re.compile(r"^ *\d+: (\w+) +(\w+) (I?FUNC|OBJECT) +\w+ +\w+ +\d+ ([^@\s]+)", re.M)
_RELOCATION = re.compile(r"^(\w+) +\w+ R_\w+ +(?:\w+ ([^@\s]+)\S* \+ )?(\w+)$", re.M)
_FUNCTION = re.compile(r"^([0-9a-f]+) <(.*)>:\n", re.M)
# The linker makes these from the rest.
_DERIVED = (".plt", ".iplt", ".got", ".eh_frame", ".interp", ".sframe")
_OF_CONTENT = {"PROGBITS", "NOBITS", "INIT_ARRAY", "FINI_ARRAY", "PREINIT_ARRAY"}


class Section(NamedTuple):
    name: str
    start: int
    end: int
    content: bytes
    """Empty if it starts as zeros."""
    flags: str
    alignment: int


class Symbol(NamedTuple):
    address: int
    size: int
    name: str
    is_function: bool


@dataclass(frozen=True)
class Elf:
    path: Path
    sections: list[Section]
    symbols: list[Symbol]
    relocations: dict[int, str | int]
    """By the pointer's place: the name or the address that it points to."""
    is_x86_64: bool
    has_bare_pointers: bool
    """Whether a pointer may have no relocation, so that any number could be one."""

    @classmethod
    def read(cls, path: Path, env: Variables) -> "Elf":
        options = ["--file-header", "--sections", "--symbols", "--relocs", "--wide"]
        said, whole = output_of(["readelf", *options, str(path)], env), path.read_bytes()
        sections = []
        for name, kind, *numbers, flags, alignment in _SECTION.findall(said):
            start, offset, size = (int(number, 16) for number in numbers)
            if kind in _OF_CONTENT and not name.startswith(_DERIVED):
                content = b"" if kind == "NOBITS" else whole[offset : offset + size]
                sections.append(Section(name, start, start + size, content, flags, int(alignment)))
        symbols = [
            Symbol(int(address, 16), int(size, 0), name, kind != "OBJECT")
            for address, size, kind, name in _SYMBOL.findall(said)
        ]
        relocations: dict[int, str | int] = {
            int(place, 16): f"{name}+{addend}".removesuffix("+0") if name else int(addend, 16)
            for place, name, addend in _RELOCATION.findall(said)
        }
        is_bare = "EXEC (Executable" in said or ".relr.dyn" in said
        return cls(path, sections, sorted(set(symbols)), relocations, "X86-64" in said, is_bare)

    def functions(self, env: Variables) -> Iterator[tuple[int, str, str]]:
        """Each with its address, its label and its disassembly."""
        only = [f"--section={each.name}" for each in self.sections if "X" in each.flags]
        command = ["objdump", "--disassemble", "--no-show-raw-insn", *only, str(self.path)]
        parts = _FUNCTION.split(output_of(command, env))[1:] if only else []
        for address, label, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            yield int(address, 16), label, text.partition("\n\n")[0]


def is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"
