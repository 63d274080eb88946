"""Someone commits on an old copy of main, runs `git pull`, and pushes."""

from pgaswatch.system.git import git
from testbed.sample_history import commit_files

QUICK, SLOW = 0.01, 0.04


def pull_into_old_copy(napper, fork):
    """Returns the old copy's own commit, and the merge."""
    folder = napper.runtime.folder
    git(folder, "checkout", "--quiet", "-b", "copy", fork)
    side = commit_files(folder, "Mend a typo", {"README": "mended"})
    git(folder, "-c", "user.name=t", "-c", "user.email=t@t", "merge", "--no-commit", "main")
    merge = commit_files(folder, "Merge branch 'main'", {})
    git(folder, "branch", "-M", "main")
    return side, merge


def test_the_agent_and_a_range_keep_to_the_side_that_was_measured(napper):
    commits = napper.add(*[QUICK] * 4)
    assert napper("agent", "--once")[0] == 0
    commits += napper.add(QUICK)
    _, merge = pull_into_old_copy(napper, commits[1])

    status, progress = napper("agent", "--once")

    assert status == 0, progress
    assert list(napper.stored()) == [*commits, merge]
    assert napper("run", f"{commits[2]}..main")[0] == 0
    assert [line.split()[0] for line in napper.output.splitlines()] == [*commits[3:], merge]


def test_a_bisection_finds_the_commit_that_became_a_second_parent(napper):
    commits = napper.add(QUICK, QUICK, QUICK, SLOW, SLOW)
    pull_into_old_copy(napper, commits[0])

    status, progress = napper("bisect", commits[1], "main")

    assert status == 0, progress
    assert commits[3][:7] in napper.output
    assert "merged by" not in napper.output + progress
