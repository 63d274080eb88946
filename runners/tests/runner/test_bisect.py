"""`pgaswatch bisect`, with no server."""

import re
import signal

from pgaswatch.documents.profiles import FunctionCost, Profile, Stack
from pgaswatch.measuring.history.repository import Repository
from pgaswatch.measuring.workflows.probes import halving, weights_of
from pgaswatch.system.git import git
from testbed.sample_history import commit_files

QUICK, SLOW = 0.01, 0.03


def merge_branch(napper, *naps):
    """Returns the branch's commits, and the merge. Main gains a commit in the meantime."""
    folder = napper.runtime.folder
    git(folder, "switch", "--quiet", "--create", "topic")
    commits = napper.add(*naps)
    git(folder, "switch", "--quiet", "main")
    commit_files(folder, "Add a README", {"README": "Naps.\n"})
    author = ["-c", "user.name=test", "-c", "user.email=test@pgaswatch.invalid"]
    git(folder, *author, "merge", "--quiet", "--no-ff", "--no-commit", "topic")
    return commits, lambda files: commit_files(folder, "Merge topic", files)


def test_it_goes_on_into_a_guilty_merge(napper):
    [first] = napper.add(QUICK)
    commits, merge = merge_branch(napper, *[QUICK] * 5, *[SLOW] * 3)
    merged = merge({})
    napper.add(SLOW)

    status, progress = napper("bisect", first, "main", PGASWATCH_URL="")

    assert (status, napper.output) == (0, f"{commits[5]}\n"), progress
    assert f'merged by {merged[:7]} "Merge topic"' in progress


def test_a_merge_whose_branch_is_not_slower_is_named_itself(napper):
    [first] = napper.add(QUICK)
    _, merge = merge_branch(napper, QUICK)
    merged = merge({"seconds": str(SLOW)})

    status, progress = napper("bisect", first, "main")

    assert (status, napper.output) == (0, f"{merged}\n"), progress


def test_an_interrupted_bisection_goes_on_from_what_it_had_found(napper):
    commits = napper.add(*[QUICK] * 13, *[SLOW] * 8)
    stopped = napper.start("bisect", commits[0], "main")
    while "narrowed to 5 of 20" not in (line := stopped.stderr.readline()):
        assert line
    stopped.send_signal(signal.SIGINT)
    assert stopped.wait(30) == 3

    status, progress = napper("bisect", commits[0], "main")

    assert (status, napper.output) == (0, f"{commits[13]}\n"), progress
    built = set(re.findall(r"\[build \d+/\d+\] (\w{7})", progress))
    assert built <= {commit[:7] for commit in commits[10:16]}


def test_equal_ends_are_an_error(napper):
    status, progress = napper("bisect", *napper.add(QUICK, QUICK), "--max-rounds", "6")

    assert (status, napper.output) == (3, "")
    assert "found no slowdown to bisect" in progress


def test_with_the_slower_end_older_it_finds_the_gain_and_says_what_it_skipped(napper):
    commits = napper.add(SLOW, SLOW, "", SLOW, SLOW, QUICK, QUICK, QUICK, QUICK)

    status, progress = napper("bisect", "main", commits[0])

    assert (status, napper.output) == (0, f"{commits[5]}\n"), progress
    assert progress.splitlines()[-1].endswith(" faster.")
    assert f"skipped {commits[2][:7]}: build step 1 exited with status 1\n" in progress


def test_with_slow_builds_it_first_tries_the_commit_that_edits_the_costlier_function(tmp_path):
    folder, source = (
        tmp_path / "runtime",
        "int put() {{ return {}; }}\nint get() {{ return {}; }}\n",
    )
    folder.mkdir()
    git(folder, "init", "--quiet", "--initial-branch=main")
    for number in range(17):
        commit_files(folder, "Edit", {"put.c": source.format(int(number >= 3), number)})
    repository = Repository(tmp_path / "mirror", str(folder), "main")
    repository.fetch()
    line = [repository.commit("main~16"), *repository.resolve(["main~16..main"])]
    put = FunctionCost(function="put", base=1, head=2, touched=False, file="src/put.c")
    profile = Profile(
        profiler="valgrind",
        unit="instructions",
        base=1,
        head=2,
        functions=[put],
        frames=["put"],
        stacks=[Stack(frames=[0], base=1, head=2)],
    )

    def builds(guilty):
        weights, good, bad, tried = weights_of(repository, line, profile), 0, 16, 0
        while probes := halving(line[good + 1 : bad + 1], line[good + 1 : bad], weights):
            at, tried = line.index(probes[0]), tried + 1
            good, bad = (good, at) if at >= guilty else (at, bad)
        assert bad == guilty
        return tried

    assert builds(3) <= 3
    assert max(map(builds, range(1, 17))) <= 6
