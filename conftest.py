"""Fixtures that the tests of every part share."""

import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from hypothesis import settings

from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.cluster import running_cluster
from testbed.gitea import PROGRAM as GITEA
from testbed.gitea import running_gitea
from testbed.hosts import NoNamespacesError
from testbed.service import running_service
from testbed.slurm import NoSlurmError

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# UCX's hooks serve only network cards, and can take 0.4 s to install at each launch.
os.environ.setdefault("UCX_MEM_MMAP_HOOK_MODE", "none")


# Tests that share a costly fixture go to one worker. So do the tests of any other one file.
SHARING = ("benchmarks/tests", "runners/tests/suite", "frontend/tests")
SLOW_FIXTURES = {"service", "suite", "build", "install", "new_cluster", "slurm_daemons", "demo"}
SLOW_FIXTURES |= {"gitea"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        file = item.nodeid.partition("::")[0]
        group = next(filter(file.startswith, SHARING), file)
        item.add_marker(pytest.mark.xdist_group(group))
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _compile_each_source_once(tmp_path_factory):
    if ccache := shutil.which("ccache"):
        os.environ["CMAKE_CXX_COMPILER_LAUNCHER"] = ccache
        os.environ["CCACHE_DIR"] = str(Path(sys.prefix) / "ccache")
        # So that what one test compiled in its folder serves another.
        os.environ["CCACHE_BASEDIR"] = str(tmp_path_factory.getbasetemp())
        os.environ["CCACHE_NOHASHDIR"] = "1"


@pytest.fixture(scope="session")
def neighbours():
    """Ports for the servers that the service talks to. The tests that need one start it."""
    return {"openid": free_port(), "smtp": free_port()}


@pytest.fixture(scope="session")
def service(tmp_path_factory, neighbours):
    """A real `pgaswatch up`. Each test works in a project of its own."""
    settings = {
        "PGASWATCH_OIDC_ISSUER": f"http://127.0.0.1:{neighbours['openid']}",
        "PGASWATCH_OIDC_CLIENT_ID": "dashboard",
        "PGASWATCH_OIDC_CLIENT_SECRET": "client-secret",
        "PGASWATCH_SMTP_URL": f"smtp://127.0.0.1:{neighbours['smtp']}",
        "PGASWATCH_MAIL_FROM": "pgaswatch@example.org",
    }
    with running_service(tmp_path_factory.mktemp("service"), free_port(), settings) as running:
        yield running


@pytest.fixture
def api(service):
    headers = {"Authorization": f"Bearer {service.token}"}
    base_url = f"{service.url}/api/v1"
    with httpx.Client(base_url=base_url, headers=headers, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def gitea(tmp_path_factory):
    if not GITEA.exists():
        pytest.skip("no Gitea; setup/gitea.sh installs it from conda-forge")
    with running_gitea(tmp_path_factory.mktemp("gitea")) as running:
        yield running


@pytest.fixture(scope="session")
def new_cluster(tmp_path_factory):
    """Starts Slurm on hosts that see every test's folder, or skips the test."""

    @contextmanager
    def start(nodes, **options):
        try:
            with running_cluster(tmp_path_factory.getbasetemp(), nodes, **options) as cluster:
                yield cluster
        except (NoNamespacesError, NoSlurmError) as error:
            pytest.skip(str(error))

    return start


@pytest.fixture(scope="session")
def cluster_daemons(new_cluster):
    with new_cluster(3) as cluster:
        yield cluster


@pytest.fixture
def three_nodes(cluster_daemons):
    yield cluster_daemons
    cluster_daemons.slurm.empty_queue()
