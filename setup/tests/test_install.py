"""pgaswatch installed outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from zipfile import ZipFile

import httpx
import pytest

from pgaswatch.system.locations import shipped_root
from pgaswatch.system.programs import search_path
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.sample_history import commit_files, git
from testbed.service import running_service

CHECKOUT = shipped_root()
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
CONFIG = """
project = "installed"
machine = "here"
work_dir = "work"
runtime = { kind = "shmem", repository = "runtime", build = ["cp file $PGASWATCH_PREFIX"] }

[suite]
families = []
ranks = [1]
launches = 1
commands = [{ name = "old", run = "cat npb.txt" }]
"""

pytestmark = pytest.mark.slow


def wheel_of(source, folder):
    command = [*PIP, "wheel", "--no-deps", "--wheel-dir", folder, source]
    subprocess.run(command, env=os.environ | {"PATH": search_path()}, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return wheel_of(CHECKOUT, tmp_path_factory.mktemp("wheel"))


def git_url(folder):
    """Of the files as they are now, committed or not."""
    copy = folder / "copy"
    litter = [line.strip("/") for line in (CHECKOUT / ".gitignore").read_text().split()]
    shutil.copytree(CHECKOUT, copy, ignore=shutil.ignore_patterns(".git", *litter))
    git(copy, "init", "--quiet")
    git(copy, "add", ".")
    commit_files(copy, "Everything", {})
    return f"git+{copy.as_uri()}"


def test_a_git_url_installs_the_same_files_with_the_dashboard(wheel, tmp_path):
    def files(archive):
        with ZipFile(archive) as opened:
            return {entry.filename: entry.CRC for entry in opened.infolist()}

    assert files(wheel_of(git_url(tmp_path), tmp_path / "wheel")) == files(wheel)


def test_bench_up_and_run_work(wheel, tmp_path):
    venv = tmp_path / "venv"
    tools = {"PATH": search_path(), "XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONPATH": ""}
    # With relative paths, it finds the objects of the test's last run.
    tools |= {"CCACHE_BASEDIR": str(tmp_path)}

    def pgaswatch(*arguments, **variables):
        command, environment = [venv / "bin/pgaswatch", *arguments], os.environ | tools | variables
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    install = ["--python", venv / "bin/python", "install", "--no-compile", wheel]
    pins = ["--constraint", CHECKOUT / "setup/constraints.txt"]
    subprocess.run([*PIP, *install, *pins], env=os.environ | tools, check=True)
    shutil.copy(CHECKOUT / "runners/tests/importing/files/npb.txt", tmp_path)

    assert len(pgaswatch("import", "npb.txt", "--dry-run").splitlines()) == 3
    typed = {
        "_PGASWATCH_COMPLETE": "bash_complete",
        "COMP_WORDS": "pgaswatch im",
        "COMP_CWORD": "1",
    }
    assert pgaswatch(**typed) == "plain,import\n"
    benched = pgaswatch("bench", "--family", "gups", "--variant", "shmem/rma", "--json")
    assert {json.loads(line)["status"] for line in benched.splitlines()} == {"ok"}

    # Lends the server's dependencies, which are slow to install, but not the checkout's code.
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "lent.pth").write_text(sysconfig.get_path("purelib"))
    (tmp_path / "runtime").mkdir()
    git(tmp_path / "runtime", "init", "--quiet")
    commit_files(tmp_path / "runtime", "First", {"file": ""})
    (tmp_path / "runner.toml").write_text(CONFIG)
    with running_service(tmp_path / "data", free_port(), tools, venv / "bin/pgaswatch") as service:
        pgaswatch("run", "--config", "runner.toml", **service.environment)

        assert len(service.get("/projects/installed/series?benchmark=npb_ft")["items"]) == 2
        assert "/assets/" in httpx.get(service.url, trust_env=False).text
