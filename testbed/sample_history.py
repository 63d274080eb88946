"""Generates the sample runtime's git repository: twelve commits, one of them a mistake."""

from dataclasses import dataclass
from pathlib import Path

from pgaswatch.system.git import git
from testbed.sample_mistakes import MISTAKES

_SOURCES = Path(__file__).parent / "sample_runtime"
RUNNER_CONFIG = Path(__file__).parent / "sample_runner.toml"
MISTAKE = "Read puts back in debug builds"
SMALL_MISTAKE = "Count the bytes that puts send"
OFF_NODE_MISTAKE = "Check puts that cross the network in debug builds"


@dataclass(frozen=True)
class SampleRuntime:
    folder: Path
    commits: list[str]
    """Oldest first."""
    mistake: str


def _source(name: str) -> str:
    return (_SOURCES / name).read_text()


def first_files() -> dict[str, str]:
    names = ("Makefile", "bin/oshcxx", "src/get.cpp", "src/put.cpp")
    return {name: _source(name) for name in names}


def _steps() -> dict[str, dict[str, str]]:
    """Each commit's subject, and the files that it writes."""
    readme = "# sampleshmem\n\nA thin library over OpenSHMEM's profiling interface.\n"
    usage = "\nInstall with `make install PREFIX=DIR`, and compile with `DIR/bin/oshcxx`.\n"
    verbose = "\nSet `SAMPLESHMEM_VERBOSE` to see each PE start.\n"
    return {
        "Wrap puts and gets": first_files(),
        "Add a README": {"README.md": readme},
        "Report the library's name": {"src/vendor.cpp": _source("later/vendor.cpp")},
        "Ignore build products": {".gitignore": "*.o\n*.so\n"},
        "Say when the heap is full": {
            "src/symmetric_heap.cpp": _source("later/symmetric_heap.cpp")
        },
        "Release 0.1": {"VERSION": "0.1\n"},
        MISTAKE: {"src/put.cpp": _source("later/put.cpp")},
        "Explain how to install": {"README.md": readme + usage},
        "Announce each PE on request": {"src/start.cpp": _source("later/start.cpp")},
        "Document SAMPLESHMEM_VERBOSE": {"README.md": readme + usage + verbose},
        "Ignore editor backups": {".gitignore": "*.o\n*.so\n*~\n"},
        "Release 0.2": {"VERSION": "0.2\n"},
    }


def commit_files(repository: Path, subject: str, files: dict[str, str]) -> str:
    """Returns the new commit's hash. The user's own git settings play no part."""
    for name, content in files.items():
        (repository / name).parent.mkdir(exist_ok=True)
        (repository / name).write_text(content)
    settings = ["user.name=pgaswatch demo", "user.email=demo@pgaswatch.invalid"]
    settings += ["commit.gpgSign=false", "core.hooksPath=/dev/null", "core.autocrlf=false"]
    options = [word for setting in settings for word in ("-c", setting)]
    git(repository, *options, "add", "--all", "--force")
    git(repository, *options, "commit", "--quiet", "--allow-empty", "--message", subject)
    return git(repository, "rev-parse", "HEAD")


def generate(folder: Path, mistake: str = MISTAKE) -> SampleRuntime:
    steps = {
        mistake if subject == MISTAKE else subject: files for subject, files in _steps().items()
    }
    if mistake == OFF_NODE_MISTAKE:
        first = next(iter(steps.values()))
        first |= {f"src/{name}": _source(f"cluster/{name}") for name in ("put.cpp", "network.cpp")}
        steps[mistake] = {"src/network.cpp": _source("cluster/checked_network.cpp")}
    elif mistake == SMALL_MISTAKE:
        steps[mistake] = {"src/put.cpp": MISTAKES["a lock"].source()}
    folder.mkdir(parents=True)
    git(folder, "init", "--quiet", "--initial-branch=main")
    commits = {subject: commit_files(folder, subject, files) for subject, files in steps.items()}
    return SampleRuntime(folder, list(commits.values()), commits[mistake])
