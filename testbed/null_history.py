"""Generates a history of the sample runtime in which only one commit of 21 adds work."""

from collections.abc import Iterator
from pathlib import Path

from pgaswatch.system.git import git
from testbed.sample_history import SampleRuntime, commit_files, first_files
from testbed.sample_mistakes import Mistake

ADDED_WORK = "Keep statistics of puts"
_WORK_AFTER = 13
_STATISTICS = Mistake(
    "record_put",
    "puts_made = puts_made + 1;\n"
    "  bytes_put = bytes_put + bytes;\n"
    "  if (bytes > largest_put) largest_put = bytes;",
    "volatile size_t puts_made, bytes_put, largest_put;",
)


def generate_null_history(folder: Path) -> SampleRuntime:
    folder.mkdir(parents=True)
    git(folder, "init", "--quiet", "--initial-branch=main")
    commits = {subject: commit_files(folder, subject, files) for subject, files in _steps()}
    return SampleRuntime(folder, list(commits.values()), commits[ADDED_WORK])


def _steps() -> Iterator[tuple[str, dict[str, str]]]:
    first = first_files()
    # So that unused code does move the code that runs.
    first["Makefile"] = first["Makefile"].replace(" -falign-functions=64", "")
    yield "Wrap puts and gets", first
    sources = {name: text for name, text in first.items() if name.endswith(".cpp")}
    unused: dict[str, list[tuple[str, int]]] = {name: [] for name in sources}
    gets, puts = unused["src/get.cpp"], unused["src/put.cpp"]

    def files() -> dict[str, str]:
        return {
            name: "".join(_function(*each) for each in unused[name]) + text
            for name, text in sources.items()
        }

    for number in range(20):
        if number == _WORK_AFTER:
            sources["src/put.cpp"] = _STATISTICS.source()
            yield ADDED_WORK, files()
        name = f"hash_{number // 4}"
        match number % 4:
            case 0:
                gets.append((name, 2 + number))
                yield f"Add {name}, for later use", files()
            case 1:
                yield f"Describe {name}", {f"{name}.md": f"`{name}` has no caller yet.\n"}
            case 2:
                puts.append(gets.pop())
                yield f"Move {name} to the puts", files()
            case _:
                puts[-1] = (f"sampleshmem_{name}", puts[-1][1])
                yield f"Give {name} the library's prefix", files()


def _function(name: str, rounds: int) -> str:
    steps = "".join(f"  key = (key ^ key >> {7 + each}) * 1000003;\n" for each in range(rounds))
    return f"unsigned long {name}(unsigned long key) {{\n{steps}  return key;\n}}\n\n"
