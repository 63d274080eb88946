"""Cuts a linked file into its functions and data, each with a digest that holds no address."""

import hashlib
import re
import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pgaswatch.batch.machine_code.elf import Elf, Section, Symbol
from pgaswatch.batch.machine_code.stamps import without_stamps
from pgaswatch.system.environment import Variables

# An instruction's own address, and a distance whose target objdump also names.
_PLACES = re.compile(r"^ *\w+:\t|-?0x\w+(?=\(%rip\))", re.MULTILINE)
_PADDING = re.compile(r"((data16|cs) )*(nop|xchg +%ax,%ax|int3)")
_TARGET = re.compile(r"(?<= )([0-9a-f]+) <(.*)>")
_TARGET_OR_NUMBER = re.compile(rf"{_TARGET.pattern}|0x([0-9a-f]{{6,}})")
# The compiler numbers its copies of a function, and a function's static variables.
_NUMBERING = re.compile(r"\.\d+\b")
_TEXT = re.compile(rb"[\t\n\x1b -~]{4,}")
_STRING = re.compile(rb"[\t\n\x1b -~]{4,}(?=\0)")
_CACHE_LINE_BYTES = 64
# GCC's start-up code refers to the end of the data, which is another variable's start by chance.
_WITH_MARKERS = ("register_tm_clones", "deregister_tm_clones")


class Piece(NamedTuple):
    name: str
    """Empty for a literal, which also counts in the digest of each piece that refers to it."""
    is_function: bool
    digest: str
    refers_to: frozenset[str]
    """Names, and the strings that may be names."""
    offset: int = 0
    """A function's, within its section. No version string moves it."""


def pieces_of(elf: Elf, own_stamps: Sequence[bytes], env: Variables) -> list[Piece]:
    return list(_Cutter(elf, own_stamps, env).pieces())


class _Cutter:
    def __init__(self, elf: Elf, own_stamps: Sequence[bytes], env: Variables) -> None:
        self._elf, self._stamps = elf, own_stamps
        self._pattern = _TARGET_OR_NUMBER if elf.has_bare_pointers else _TARGET
        self._functions = {
            address: (label.partition("@")[0], _without_places(text))
            for address, label, text in elf.functions(env)
        }
        # Thread-local sections overlap the ones after them.
        self._sections = [each for each in elf.sections if "T" not in each.flags]
        self._pointers = {**self._bare_pointers(), **elf.relocations}
        self._objects = {
            each.address: each for each in elf.symbols if each.size and not each.is_function
        }
        self._starts = self._cuts()
        self._literals: dict[int, tuple[str, set[str]]] = {}

    def pieces(self) -> Iterator[Piece]:
        for start, (label, text) in self._functions.items():
            if label not in _WITH_MARKERS:
                section = self._section_at(start)
                offset = start - section.start if section else 0
                yield self._function(label, text)._replace(offset=offset)
        for symbol in self._elf.symbols:
            label = self._functions.get(symbol.address, (symbol.name,))[0]
            if label != symbol.name:
                alias_of = _plain(label)
                yield Piece(_plain(symbol.name), True, alias_of, frozenset([alias_of]))
        for start, end in pairwise(self._starts):
            section = self._section_at(start)
            if section and "X" not in section.flags:
                yield from self._data(section, start, end)
        for section in self._elf.sections:
            if "T" in section.flags:
                shape = section.content, section.end - section.start, section.alignment
                yield Piece(section.name, False, digest_of(shape), frozenset())

    def _bare_pointers(self) -> dict[int, int]:
        found = {}
        for section in self._sections if self._elf.has_bare_pointers else []:
            first = -section.start % 8
            words = section.content[first : first + (len(section.content) - first) // 8 * 8]
            for index, (word,) in enumerate(struct.iter_unpack("Q", words)):
                if "X" not in section.flags and self._section_at(word):
                    found[section.start + first + 8 * index] = word
        return found

    def _cuts(self) -> list[int]:
        """A literal has no symbol, and reaches from one place that is referred to, to the next."""
        named = {*self._functions, *self._objects}
        named |= {each.address + each.size for each in self._objects.values()}
        named |= {edge for each in self._sections for edge in (each.start, each.end)}
        self._starts = sorted(named)
        targets = {each for each in self._pointers.values() if isinstance(each, int)}
        for _, text in self._functions.values():
            targets.update(int(each[0] or each[-1], 16) for each in self._pattern.findall(text))
        loose = (at for at in targets if self._section_at(at) and not self._named(at))
        return sorted(named.union(loose))

    def _section_at(self, address: int) -> Section | None:
        return next((each for each in self._sections if each.start <= address < each.end), None)

    def _named(self, address: int) -> tuple[str, int] | None:
        """The function or variable that holds the address, and how far in that is."""
        start = self._starts[bisect_right(self._starts, address) - 1]
        if start in self._functions:
            return _plain(self._functions[start][0]), address - start
        if start in self._objects and start <= address:
            return _plain(self._objects[start].name), address - start
        return None

    def _function(self, label: str, text: str) -> Piece:
        refers_to: set[str] = set()

        def symbolic(match: re.Match[str]) -> str:
            address = int(match[1] or match[3], 16)
            if match[2] and match[2].endswith("@plt"):
                # The stub of a function that the loader chooses is named after the chooser's place.
                if chooser := re.fullmatch(r"\*ABS\*\+(\w+)@plt", match[2]):
                    return self._reference(int(chooser[1], 16), refers_to)
                return self._reference(match[2].partition("@")[0], refers_to)
            if self._section_at(address):
                return self._reference(address, refers_to)
            if match[1] and address in self._pointers:
                return self._reference(self._pointers[address], refers_to)
            return match[2] or match[0]

        symbolised = self._pattern.sub(symbolic, text)
        return Piece(_plain(label), True, digest_of(symbolised), frozenset(refers_to))

    def _reference(self, target: int | str, refers_to: set[str]) -> str:
        if isinstance(target, str):
            refers_to.add(target.partition("+")[0])
            return target
        if named := self._named(target):
            refers_to.add(named[0])
            return f"{named[0]}+{named[1]}"
        digest, inner = self._literal(target)
        refers_to |= inner
        return digest

    def _literal(self, start: int) -> tuple[str, set[str]]:
        if start not in self._literals:
            # First, since a literal may point to itself.
            refers_to: set[str] = set()
            self._literals[start] = "", refers_to
            content: object = None
            if section := self._section_at(start):
                end = self._starts[bisect_right(self._starts, start)]
                # The linker lets a string share the end of a longer one.
                if string := _STRING.match(section.content, start - section.start):
                    refers_to.add(string[0].decode())
                    content = without_stamps(string[0], self._stamps)
                else:
                    content = self._content(section, start, end, refers_to)
            self._literals[start] = digest_of(content), refers_to
        return self._literals[start]

    def _data(self, section: Section, start: int, end: int) -> Iterator[Piece]:
        refers_to: set[str] = set()
        content = self._content(section, start, end, refers_to)
        if symbol := self._objects.get(start):
            shape = _shape(section, symbol)
            yield Piece(_plain(symbol.name), False, digest_of(content, shape), frozenset(refers_to))
        elif content != ([], b""):
            name = section.name if section.name.endswith("_array") else ""
            yield Piece(name, False, digest_of(content), frozenset(refers_to))

    def _content(
        self, section: Section, start: int, end: int, refers_to: set[str]
    ) -> tuple[list[tuple[int, str]], bytes]:
        """Its pointers by name, and its other bytes without the padding after them."""
        raw = bytearray(section.content[start - section.start : end - section.start])
        pointers = []
        for offset, width, target in self._pointers_in(start, raw):
            pointers.append((offset, self._reference(target, refers_to)))
            raw[offset : offset + width] = bytes(width)
        plain = _TEXT.sub(lambda text: without_stamps(text[0], self._stamps), raw)
        return pointers, plain.rstrip(b"\0")

    def _pointers_in(self, start: int, raw: bytearray) -> Iterator[tuple[int, int, int | str]]:
        for offset in range(-start % 8, len(raw), 8):
            if start + offset in self._pointers:
                yield offset, 8, self._pointers[start + offset]
        # A `switch` jumps through a table of distances from the table's start.
        for offset in range(0, len(raw) - 3, 4) if start not in self._objects else ():
            target = start + int.from_bytes(raw[offset : offset + 4], "little", signed=True)
            section = self._section_at(target)
            if not (section and "X" in section.flags):
                break
            yield offset, 4, target


def _without_places(disassembly: str) -> str:
    """Nor the padding up to the next function."""
    lines = _PLACES.sub("", disassembly).splitlines()
    while lines and _PADDING.match(lines[-1]):
        lines.pop()
    return "\n".join(lines)


def _shape(section: Section, symbol: Symbol) -> tuple[int, ...]:
    """What a variable is besides its first value. Its place in a cache line shows its alignment."""
    offset = symbol.address - section.start
    if _STRING.match(section.content, offset, offset + symbol.size):
        return ()
    if "W" not in section.flags or ".rel.ro" in section.name:
        return (symbol.size,)
    return symbol.size, offset % _CACHE_LINE_BYTES, section.alignment


def _plain(name: str) -> str:
    return _NUMBERING.sub("", name)


def digest_of(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()
