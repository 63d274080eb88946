"""Links a program again, with its functions in an order and at offsets that a seed decides."""

import os
import random
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from pgaswatch.system.environment import Variables
from pgaswatch.system.processes import Outcome, run_logged

_LINK_SECONDS = 600
_CACHE_LINE_BYTES = 64
LAYOUTS_OF_A_SET = 4
"""A function that is aligned to 16 bytes has so many places in a cache line."""
# By how the linker's version begins. Any other gets a script for GNU ld.
_SHUFFLING_OPTIONS = {
    re.compile(r"^mold ", re.MULTILINE): "-Wl,--shuffle-sections={seed}",
    re.compile(r"\bLLD (1[3-9]|[2-9]\d)\."): "-Wl,--shuffle-sections=.text*={seed}",
}
_MAPPED_CODE = re.compile(
    r"^ (\.text[\w.$]*)\s+0x0*[1-9a-f]\w* +0x0*[1-9a-f]\w* (.+)", re.MULTILINE
)
# The compiler sets apart what runs once or never.
_COLD = re.compile(r"\.text\.(unlikely|startup|exit)\b")


class Link(BaseModel):
    """The command that made a program, with copies of the inputs that a later build replaces."""

    command: list[str]
    shuffling_option: str | None = None
    """The linker's own, with "{seed}" in it."""
    sections: Path
    """A file that names the program's pieces of code, one a line, as a linker script does."""

    @classmethod
    def keep(cls, record: Path, tree: Path, folder: Path) -> "Link":
        """From what `record-link.sh` wrote in the build tree."""
        started_in, *words = os.fsdecode(Path(f"{record}-command").read_bytes()).split("\0")[:-1]
        del words[words.index("-o") : words.index("-o") + 2]
        command = [
            _lasting(word, Path(started_in), tree, folder / "objects")
            for word in words
            if "--dependency-file" not in word
        ]
        said = record.read_text(errors="replace")
        own = (option for linker, option in _SHUFFLING_OPTIONS.items() if linker.search(said))
        sections = folder / f"{record.stem}.sections"
        mapped = Path(f"{record}-map").read_text(errors="replace")
        sections.write_text("\n".join(sorted(set(_code_sections(mapped)))))
        if "GNU gold" in said:
            command.append("-fuse-ld=bfd")
        return cls(command=command, shuffling_option=next(own, None), sections=sections)

    def write(self, program: Path, seed: int, env: Variables) -> Outcome:
        program.parent.mkdir(parents=True, exist_ok=True)
        if self.shuffling_option:
            options = [self.shuffling_option.format(seed=seed)]
        else:
            script = program.with_name(f"{program.name}.ld")
            script.write_text(_script(self.sections.read_text().splitlines(), seed))
            options = ["-Xlinker", f"--script={script}"]
        # A linker that is killed must leave nothing that could be launched.
        partial, log = (program.with_name(f"{program.name}.{end}") for end in ("partial", "log"))
        command = [*self.command, *options, "-o", str(partial)]
        outcome = run_logged(command, log=log, timeout=_LINK_SECONDS, env=env)
        if outcome.succeeded:
            partial.replace(program)
        return outcome


def _lasting(word: str, started_in: Path, tree: Path, copies: Path) -> str:
    file = Path(os.path.normpath(started_in / word))
    if word.startswith("-") or Path(word).is_absolute() or not file.is_file():
        return word
    if file.suffix not in (".o", ".a") or not file.resolve().is_relative_to(tree.resolve()):
        return str(file)
    copy = copies / file.resolve().relative_to(tree.resolve())
    copy.parent.mkdir(parents=True, exist_ok=True)
    return str(shutil.copyfile(file, copy))


def _code_sections(link_map: str) -> Iterator[str]:
    """A function with a section of its own moves alone, and any other with its object file."""
    for section, source in _MAPPED_CODE.findall(link_map):
        if section == ".text":
            file = re.sub(r"\((.*)\)$", r":\1", source.rpartition("/")[2])
            yield f"*{re.sub(r'[^A-Za-z0-9_.:-]', '?', file)}(.text)"
        elif not _COLD.match(section):
            yield f"*({section})"


def _script(sections: list[str], seed: int) -> str:
    """The seeds of a set give each function each of its places in a cache line, once.

    A tight loop is often fast at half of them, and independent draws can miss those for long.
    """
    in_set, turn = divmod(seed, LAYOUTS_OF_A_SET)
    starts, shift = random.Random(f"set {in_set}"), turn * _CACHE_LINE_BYTES // LAYOUTS_OF_A_SET
    lines = [
        f"    . += ({starts.randrange(_CACHE_LINE_BYTES) + shift} - .) & {_CACHE_LINE_BYTES - 1};"
        f" {each}\n"
        for each in sections
    ]
    random.Random(seed).shuffle(lines)
    section = f".text.shuffled : ALIGN({_CACHE_LINE_BYTES}) {{\n{''.join(lines)}  }}"
    return f"SECTIONS {{\n  {section}\n}} INSERT AFTER .text;\n"
