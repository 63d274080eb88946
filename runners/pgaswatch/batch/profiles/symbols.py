"""Gives addresses their functions, files and lines, with the tools that come with the compiler."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from pgaswatch.batch.profiles.names import short_name, without_suffix
from pgaswatch.batch.profiles.stacks import Address, Frame
from pgaswatch.system.environment import Variables
from pgaswatch.system.processes import output_of

_LOCATION = re.compile(r"(.*):(\d+)( \(discriminator \d+\))?")
_SEGMENT = re.compile(r"^ *LOAD +(\w+) +(\w+) +\w+ +(\w+)", re.MULTILINE)
_COMPILERS_HEADERS = re.compile(r"^/usr/include/|/include/c\+\+/|/lib/(gcc|clang)/|/sysroot/")

_Located = tuple[str, str | None, int | None]


def frames_of(
    addresses: Iterable[Address], own: Collection[Path], env: Variables, *, are_offsets: bool
) -> dict[Address, tuple[Frame, ...]]:
    """Outermost first. In the `own` binaries, each inlined function is a frame too."""
    by_binary = defaultdict(list)
    for address in set(addresses):
        by_binary[address.binary].append(address)
    own_binaries = {binary for binary in by_binary if Path(binary).resolve() in own}
    located: dict[Address, list[_Located]] = {}
    for binary, inside in by_binary.items():
        inlined: Sequence[list[_Located]] = [[] for _ in inside]
        if binary in own_binaries:
            numbers = [address.address for address in inside]
            virtual = _virtual(binary, numbers, env) if are_offsets else numbers
            inlined = _inlined_at(binary, virtual, env)
        for address, functions in zip(inside, inlined, strict=True):
            located[address] = functions or [(address.symbol, None, None)]
    names = readable({symbol for each in located.values() for symbol, _, _ in each}, env)

    def frame(address: Address, symbol: str, file: str | None, line: int | None) -> Frame:
        is_stub = address.symbol.endswith("@plt")
        is_own = address.binary in own_binaries and not is_stub
        name = names[symbol] or f"[{Path(address.binary).name.strip('[]')}]"
        if file and name in ("operator()", "_FUN"):
            name = f"lambda in {Path(file).name}"
        return Frame(name, is_own and not _COMPILERS_HEADERS.search(file or ""), file, line)

    return {
        address: tuple(frame(address, *function) for function in functions)
        for address, functions in located.items()
    }


def _inlined_at(binary: str, addresses: Sequence[int], env: Variables) -> list[list[_Located]]:
    """Empty for an address without line numbers, where addr2line would only guess the function."""
    command = ["addr2line", "--addresses", "--functions", "--inlines", f"--exe={binary}"]
    # Each twice: in its first answer, addr2line gives an inlined static function its caller's name.
    answer = output_of(command, env, "".join(f"{address:#x}\n" * 2 for address in addresses))
    found = []
    for block in re.split(r"(?m)^0x[0-9a-f]+\n", answer)[2::2]:
        lines = block.splitlines()
        functions: list[_Located] = [
            (symbol, place[1], int(place[2]) or None)
            for symbol, location in zip(lines[::2], lines[1::2], strict=True)
            if (place := _LOCATION.fullmatch(location)) and "??" not in (symbol, place[1])
        ]
        found.append(functions[::-1])
    return found


def _virtual(binary: str, offsets: Sequence[int], env: Variables) -> list[int]:
    headers = output_of(["readelf", "--program-headers", "--wide", binary], env)
    segments = [[int(number, 16) for number in row] for row in _SEGMENT.findall(headers)]
    return [
        next((at + offset - start for start, at, size in segments if 0 <= offset - start < size), 0)
        for offset in offsets
    ]


def readable(symbols: Collection[str], env: Variables) -> dict[str, str]:
    mangled = "".join(f"{without_suffix(symbol)}\n" for symbol in symbols)
    demangled = output_of(["c++filt", "--no-params", "--no-recurse-limit"], env, mangled)
    return dict(zip(symbols, map(short_name, demangled.split("\n")), strict=False))
