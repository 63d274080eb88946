"""The service on a small filesystem that fills up."""

import subprocess
from contextlib import suppress

import pytest
from psycopg.errors import DiskFull
from sqlalchemy.exc import OperationalError

from backend.tests.generated import Project, result
from backend.tests.test_faults import api_of
from backend.tests.waiting import eventually
from pgaswatch_server.hosting.embedded.ports import free_port
from pgaswatch_server.platform.core.disk import DataDisk
from testbed.service import running_service

pytestmark = pytest.mark.slow


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", tmp_path]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this user cannot mount a filesystem")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_a_full_disk_is_named_and_the_service_recovers(small_disk):
    with running_service(small_disk / "data", free_port()) as service, api_of(service) as api:
        project = Project(service, api)
        project.upload(0, [result()])
        run = project.run(1, [result()])
        with suppress(OSError), (small_disk / "filler").open("wb", buffering=0) as filler:
            while True:
                filler.write(bytes(2**20))

        for answer in (api.post("/runs", json=run), api.get("/health")):
            assert (answer.status_code, "disk" in answer.json()["detail"]) == (503, True)
            assert "Retry-After" in answer.headers
            assert str(small_disk) not in answer.text

        (small_disk / "filler").unlink()
        eventually(lambda: api.post("/runs", json=run).status_code == 201)
        service.wait_until_analysed()
        assert len(project.history()) == 2


def test_a_separate_database_has_room_again_once_it_takes_a_write(engine):
    disk = DataDisk(engine, folder=None)

    assert not disk.caused(OperationalError("", None, Exception("connection refused")))
    assert disk.caused(OperationalError("", None, DiskFull()))
    assert not disk.is_full()
