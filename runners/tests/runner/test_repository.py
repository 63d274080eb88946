import pytest

from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.measuring.history.repository import NO_BRANCH, Repository
from pgaswatch.system.git import git
from testbed.sample_history import commit_files, generate


@pytest.fixture
def original(tmp_path):
    return generate(tmp_path / "original")


def mirror_of(original, branch=None):
    repository = Repository(original.folder.parent / "mirror.git", str(original.folder), branch)
    repository.fetch()
    return repository


def hashes(commits):
    return [commit.hash for commit in commits]


def test_revisions_mean_what_they_mean_to_git(original):
    git(original.folder, "tag", "v0.1", original.commits[5])
    repository = mirror_of(original)

    assert hashes(repository.resolve(["HEAD~2..HEAD"])) == original.commits[-2:]
    assert hashes(repository.resolve(["v0.1", "v0.1.."])) == original.commits[5:]
    assert hashes(repository.resolve(["origin/main", "main"])) == original.commits[-1:]
    assert hashes(repository.graph("main").commits) == original.commits


@pytest.mark.parametrize(
    "revision", ["nope", "main..nope", "main..main", "main~1...main", "--all", "^main", "main:src"]
)
def test_a_revision_that_names_no_commit_is_refused(original, revision):
    with pytest.raises(InputError):
        mirror_of(original).resolve([revision])


def test_a_commit_is_reported_on_a_branch_whose_history_holds_it(original):
    folder = original.folder
    git(folder, "checkout", "--quiet", "-b", "merged", "main~2")
    merged = commit_files(folder, "Merged work", {"merged": ""})
    git(folder, "checkout", "--quiet", "main")
    git(folder, "-c", "user.name=t", "-c", "user.email=t@t", "merge", "--no-commit", "merged")
    merge = commit_files(folder, "Merge\u2028 <b>$(it)</b>", {})
    git(folder, "branch", "-D", "merged")
    git(folder, "checkout", "--quiet", "-b", "topic")
    topic = commit_files(folder, "Unmerged work", {"topic": ""})
    repository = mirror_of(original, "main")

    commits = repository.resolve([f"{original.commits[-1]}..main", topic, merged])

    assert hashes(commits) == [merge, topic, merged]
    assert commits[0].subject == "Merge\u2028 <b>$(it)</b>"
    assert [repository.branch_of(commit) for commit in commits] == ["main", "topic", NO_BRANCH]


def test_a_force_push_is_followed(original):
    mirror_of(original)
    git(original.folder, "reset", "--hard", "main~3")

    assert mirror_of(original).graph("main").head == original.commits[-4]


def test_a_shallow_clone_can_be_measured(original, tmp_path):
    git(tmp_path, "clone", "--quiet", "--depth=2", original.folder.as_uri(), "shallow")
    repository = Repository(tmp_path / "mirror.git", str(tmp_path / "shallow"), None)
    repository.fetch()

    assert hashes(repository.graph("main").commits) == original.commits[-2:]


@pytest.mark.parametrize("incremental", [True, False])
def test_only_an_incremental_checkout_keeps_build_products(original, tmp_path, incremental):
    repository, source = mirror_of(original), tmp_path / "source"
    old, new = repository.resolve([original.commits[0], "main"])
    repository.check_out(new, source, keep_untracked=incremental)
    (source / "product.o").touch()

    repository.check_out(old, source, keep_untracked=incremental)

    assert not (source / "VERSION").exists()
    assert (source / "product.o").exists() == incremental


def test_a_missing_repository_or_branch_is_named(original, tmp_path):
    with pytest.raises(InputError, match="no branch 'trunk'"):
        mirror_of(original, "trunk")
    with pytest.raises(PgaswatchError, match=r"runtime\.repository: .*nowhere"):
        Repository(tmp_path / "other.git", str(tmp_path / "nowhere"), None).fetch()
