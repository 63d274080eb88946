"""Mistakes of different kinds to plant in the sample runtime's puts."""

from dataclasses import dataclass
from pathlib import Path

_PUT_SOURCE = Path(__file__).parent / "sample_runtime/src/put.cpp"
_HEADERS = ("cstdlib", "cstring", "mutex", "sys/syscall.h", "unistd.h", "vector")


@dataclass(frozen=True)
class Mistake:
    function: str
    """It is called before each put of memory."""
    body: str
    declarations: str = ""

    def source(self) -> str:
        """In place of src/put.cpp."""
        headers = "".join(f"#include <{name}>\n" for name in _HEADERS)
        signature = "[[maybe_unused]] const void* source, [[maybe_unused]] size_t bytes"
        definition = f"static void {self.function}({signature}) {{\n  {self.body}\n}}\n\n"
        call = f"  {self.function}(source, bytes);\n  pshmem_putmem"
        includes, functions = _PUT_SOURCE.read_text().split("\n\n", 1)
        start = f"{includes}\n{headers}\n{self.declarations}\n{definition}"
        return start + functions.replace("  pshmem_putmem", call)


MISTAKES = {
    "a lock": Mistake(
        "count_put",
        "const std::lock_guard<std::mutex> held(statistics_lock);\n  put_bytes += bytes;",
        "std::mutex statistics_lock;\nsize_t put_bytes;",
    ),
    "an allocation and a copy": Mistake(
        "stage_source",
        "const char* start = static_cast<const char*>(source);\n"
        "  staged = std::vector<char>(start, start + bytes);",
        "std::vector<char> staged;",
    ),
    "a look-up in the environment": Mistake(
        "check_tracing", 'is_tracing = std::getenv("SAMPLESHMEM_TRACE");', "bool is_tracing;"
    ),
    "a system call": Mistake(
        "note_thread", "last_thread = syscall(SYS_gettid);", "long last_thread;"
    ),
    "a linear search": Mistake(
        "find_segment",
        "for (segment = 0; segment < 63 && segments[segment] != source;) ++segment;",
        "const void* volatile segments[64];\nint segment;",
    ),
}


def extra_instructions(count: int) -> Mistake:
    return Mistake("check_arguments", f'asm volatile(".rept {count}\\nnop\\n.endr");')
