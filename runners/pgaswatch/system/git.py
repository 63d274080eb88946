"""Asks git about a checkout or a bare repository."""

import subprocess
from collections.abc import Sequence
from datetime import datetime, timezone
from pathlib import Path

from pgaswatch.documents.runs import MAX_SUBJECT_LENGTH, Commit
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.system.environment import NO_VARIABLES, Variables, environment_with
from pgaswatch.system.programs import require_program, search_path

# Set by git hooks and some CI systems; they would point our commands at the caller's repository.
_CALLERS_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")


class GitError(PgaswatchError):
    pass


def git(
    folder: Path, *arguments: str, env: Variables = NO_VARIABLES, verbatim: bool = False
) -> str:
    own = {"PATH": search_path(env), "GIT_TERMINAL_PROMPT": "0"}
    answer = subprocess.run(
        [require_program("git", env), "-C", folder, *arguments],
        env=environment_with({**env, **dict.fromkeys(_CALLERS_REPOSITORY), **own}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if answer.returncode:
        lines = answer.stderr.decode(errors="replace").strip().splitlines() or ["git failed"]
        cause = next((line for line in lines if line.startswith("fatal: ")), lines[-1])
        raise GitError(cause.removeprefix("fatal: "))
    text = answer.stdout.decode(errors="replace")
    return text if verbatim else text.strip("\n")


def hash_in(folder: Path, revision: str, *options: str, env: Variables = NO_VARIABLES) -> str:
    name = f"{revision or 'HEAD'}^{{commit}}"
    try:
        found = git(
            folder, *options, "rev-parse", "--verify", "--quiet", "--end-of-options", name, env=env
        )
    except GitError:
        found = ""
    # Git also verifies ^A, which is an exclusion and not a commit.
    if not found.isalnum():
        raise unknown_revision(revision)
    return found


def git_log(
    folder: Path, *selection: str, options: Sequence[str] = (), env: Variables = NO_VARIABLES
) -> list[Commit]:
    """Oldest first. `options` are git's own, which stand before the command."""
    order = ["--reverse", "--no-show-signature", "--encoding=UTF-8"]
    output = git(
        folder, *options, "log", *order, "--format=%H%x00%P%x00%ct%x00%s", *selection, "--", env=env
    )
    rows = [line.split("\0", 3) for line in output.split("\n") if line]
    return [
        Commit(
            hash=commit_hash,
            parents=parents.split(),
            committed_at=datetime.fromtimestamp(int(seconds or 0), timezone.utc),
            subject=subject[:MAX_SUBJECT_LENGTH],
        )
        for commit_hash, parents, seconds, subject in rows
    ]


def commit_in(checkout: Path, revision: str) -> Commit:
    return git_log(checkout, "--no-walk", hash_in(checkout, revision))[0]


def unknown_revision(revision: str) -> InputError:
    return InputError(f"unknown revision {revision!r} in the runtime's repository")


def tags_in(folder: Path, *options: str, env: Variables = NO_VARIABLES) -> dict[str, str]:
    """The hash that each tag points at."""
    form = "--format=%(refname:lstrip=2) %(objectname) %(*objectname)"
    lines = git(folder, *options, "for-each-ref", form, "refs/tags", env=env).split("\n")
    rows = (line.split(" ") for line in lines)
    return {row[0][:200]: row[2] or row[1] for row in rows if len(row) == 3}
