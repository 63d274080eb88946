"""What an installed runtime says of itself, and the versions of the libraries under it."""

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from pgaswatch.batch.suite.build import Program
from pgaswatch.documents.runs import MAX_MESSAGE_LENGTH
from pgaswatch.system.environment import Variables
from pgaswatch.system.processes import child_environment
from pgaswatch.system.runtimes.registry import RUNTIMES
from pgaswatch.system.text.secrets import mask

_TIMEOUT_SECONDS = 60
# Each library is asked itself, since ucx_info and fi_info on PATH may belong to another copy.
_VERSION_CALLS = {
    "UCX": (
        "libucp",
        "call = library.ucp_get_version_string; call.restype = ctypes.c_char_p; "
        "print(call().decode())",
    ),
    "libfabric": ("libfabric", "print(*divmod(library.fi_version(), 1 << 16), sep='.')"),
}
_GASNET = "GASNet-EX"
SNAPSHOT = "at snapshot"
KNOWN_DEPENDENCIES = (_GASNET, *_VERSION_CALLS)


def describe_runtime(
    runtime: str, prefix: Path, program: Program | None, env: Variables
) -> dict[str, str]:
    """Version, device, conduit and configure line, as far as the runtime tells them."""
    wanted = RUNTIMES[runtime].ident_keywords
    keywords = _keywords_in(program.path) if program and wanted else {}
    # A version may be written as a C literal, such as 20210300L.
    facts = {fact: re.sub(r"^(\d+)L$", r"\1", keywords.get(wanted[fact], "")) for fact in wanted}
    for command in RUNTIMES[runtime].info_commands:
        if (tool := prefix / "bin" / command.words[0]).exists():
            text = output_of([tool, *command.words[1:]], env)
            facts |= {
                fact: _first_match(pattern, text) for fact, pattern in command.patterns.items()
            }
            break
    return {fact: _comparable(value, prefix) for fact, value in facts.items() if value}


def known_dependency_version(
    name: str, prefix: Path, program: Program | None, env: Variables
) -> str:
    """Empty if the runtime does not have that library."""
    if name == _GASNET:
        return _keywords_in(program.path)["GASNetRelease"] if program else ""
    library, call = _VERSION_CALLS[name]
    needed = output_of(["ldd", program.path], env) if program else ""
    linked = _first_match(rf"^\s*{library}\.so\S* => (/.*) \(", needed)
    # Open MPI 4 loads its transports as plug-ins, which ldd does not see.
    if not (path := linked or next(prefix.glob(f"lib*/{library}.so.*"), None)):
        return ""
    script = f"import ctypes, sys; library = ctypes.CDLL(sys.argv[1]); {call}"
    return printed_version([sys.executable, "-I", "-S", "-c", script, path], env)


def missing_libraries(program: Program, env: Variables) -> list[str]:
    return re.findall(
        r"^\s*(\S+) => not found", output_of(["ldd", program.path], env), re.MULTILINE
    )


def printed_version(command: Sequence[str | Path], env: Variables) -> str:
    """The first dotted number that the command prints, or else its first line."""
    text = mask(output_of(command, env).strip())
    return (_first_match(r"(\d+(?:\.\d+)+\S*)", text) or text.partition("\n")[0])[:200]


def _keywords_in(executable: Path) -> dict[str, str]:
    found = re.findall(rb"\$(\w+): ([ -~]*?) \$\0", executable.read_bytes())
    keywords = {keyword.decode(): value.decode() for keyword, value in found}
    release = _first_match(r"RELEASE=([^,]+)", keywords.get("GASNetConfig", ""))
    # A snapshot carries the number of the release before it.
    described = keywords.get("GASNetGitHash", "")
    is_release = re.fullmatch(rf"(gex-)?{re.escape(release)}(-0-g\w+)?|no-version.*|", described)
    return {
        **keywords,
        "GASNetRelease": release if is_release else f"{release} {SNAPSHOT} {described}",
    }


def _comparable(value: str, prefix: Path) -> str:
    """Every build has its own prefix, which is no difference between two of them."""
    for spelling in sorted({str(prefix), str(prefix.resolve())}, key=len, reverse=True):
        value = value.replace(spelling, "$PREFIX")
    return " ".join(word.strip("'") for word in mask(value).split())[:MAX_MESSAGE_LENGTH]


def _first_match(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.MULTILINE)
    return match[1].strip() if match else ""


def output_of(command: Sequence[str | Path], env: Variables) -> str:
    """Empty if the command fails: a missing description must not cost a measurement."""
    try:
        return subprocess.check_output(
            command,
            env=child_environment(env),
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_TIMEOUT_SECONDS,
            errors="replace",
        ).replace("\0", "")
    except (OSError, subprocess.SubprocessError):
        return ""
