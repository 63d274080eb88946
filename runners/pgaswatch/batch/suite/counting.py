"""What counting instructions asks of builds and launches."""

import re
from collections.abc import Iterable
from pathlib import Path

from pgaswatch.documents.runs import Result

COUNT_ARGUMENT = "--count-instructions"

_AVX512_TARGET = re.compile(
    r"-march=(native|x86-64-v4|\S*avx512|(cascade|cooper|cannon|ice|tiger|rocket)lake[a-z-]*"
    r"|[a-z]+rapids[a-z-]*|znver[4-9]|kn[lm])\b|-mavx512[a-z0-9]*"
)
_VALGRIND_GAVE_UP = ("unhandled instruction", "Illegal opcode")


def without_avx512(text: str) -> str:
    """Changes compiler options in a command or a variable, since Valgrind cannot run AVX-512."""
    if not _AVX512_TARGET.search(text) or "avx512f" not in Path("/proc/cpuinfo").read_text():
        return text
    return _AVX512_TARGET.sub(lambda option: "-march=haswell" if option[1] else "-mavx2", text)


def without_valgrinds_failures(results: Iterable[Result]) -> list[Result]:
    """An instruction that Valgrind does not know is no fault of the commit."""
    advice = (
        "Valgrind does not know an instruction of this build, probably one of AVX-512; "
        "build the runtime for an older processor, as with -march=haswell"
    )
    return [
        result.model_copy(update={"status": "unsupported", "message": advice})
        if any(sign in (result.message or "") for sign in _VALGRIND_GAVE_UP)
        else result
        for result in results
    ]
