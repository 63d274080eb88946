"""The life of `pgaswatch up`."""

import signal
import socket
import stat
import subprocess
import time
from contextlib import contextmanager

import httpx
import psutil
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.orm import Session

from backend.tests.generated import Project, result, upload_step
from pgaswatch_server.hosting.embedded.ports import free_port
from pgaswatch_server.platform.core.database import is_in_the_database
from pgaswatch_server.platform.models.tables import metadata
from pgaswatch_server.platform.projects.service import find_project
from pgaswatch_server.platform.queue import request_analysis
from testbed.service import PGASWATCH, running_service

pytestmark = pytest.mark.slow


def parts_of(service):
    return psutil.Process(service.process.pid).children(recursive=True)


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def still_running(processes):
    return [process for process in processes if is_running(process)]


def up(data, port):
    command = [PGASWATCH, "up", "--data", data, "--port", str(port)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@contextmanager
def api_of(service):
    headers = {"Authorization": f"Bearer {service.token}"}
    with httpx.Client(base_url=f"{service.url}/api/v1", headers=headers, trust_env=False) as api:
        yield api


def test_stopping_in_any_way_keeps_everything_and_leaves_no_process(tmp_path):
    data, port = tmp_path / "a folder; with 'odd' 100% names", free_port()
    with running_service(data, port) as service, api_of(service) as api:
        project = Project(service, api)
        upload_step(project)
        api.patch(f"/alerts/{project.alerts()[0]['id']}", json={"note": "seen"})
        kept = (service.token, project.alerts(), project.history())
        parts = parts_of(service)
    assert service.process.returncode == 0
    assert still_running(parts) == []
    assert stat.S_IMODE((data / "admin-token").stat().st_mode) == 0o600

    for stop in (signal.SIGKILL, signal.SIGINT):
        with running_service(data, port) as project.service, api_of(project.service) as project.api:
            assert (project.service.token, project.alerts(), project.history()) == kept
            parts = parts_of(project.service)
            project.service.process.send_signal(stop)
            project.service.process.wait(60)
        deadline = time.monotonic() + 30
        while still_running(parts) and time.monotonic() < deadline:
            time.sleep(0.1)
        assert still_running(parts) == []


def test_every_part_listens_on_loopback_only(service):
    listening = {
        connection.laddr
        for part in parts_of(service)
        if part.name().endswith(("postgres", "-server")) or "api" in part.cmdline()
        for connection in part.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }

    assert [address.ip for address in listening] == ["127.0.0.1"] * 3


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        answer = up(tmp_path, port)

    assert answer.returncode == 3
    assert answer.stderr == f"pgaswatch: port {port} is in use; choose another with --port\n"


def test_a_folder_in_use_gets_one_line(service):
    answer = up(service.data, free_port())

    assert answer.stderr == f"pgaswatch: another `pgaswatch up` is using {service.data}\n"


def test_the_migrations_equal_the_models(engine):
    with engine.connect() as connection:
        context = MigrationContext.configure(
            connection, opts={"include_object": is_in_the_database}
        )
        assert compare_metadata(context, metadata) == []


def test_the_poll_finds_work_whose_message_was_lost(service, project, engine):
    project.upload(0, [result()])
    service.wait_until_analysed()
    with Session(engine) as session, session.begin():
        request_analysis(session, find_project(session, project.name).id)

    service.wait_until_analysed()

    assert service.get("/health") == {
        "database": True,
        "broker": True,
        "worker": True,
        "disk": True,
        "detail": None,
        "pending_analysis": 0,
        "failed_analyses": 0,
    }


def test_health_says_when_the_worker_does_not_answer(service, project, api):
    workers = [part for part in parts_of(service) if "worker" in part.cmdline()]
    for worker in workers:
        worker.suspend()
    try:
        project.upload(0, [result()])
        health = api.get("/health")
    finally:
        for worker in workers:
            worker.resume()

    assert health.status_code == 503
    assert health.json() == {
        "database": True,
        "broker": True,
        "worker": False,
        "disk": True,
        "detail": None,
        "pending_analysis": 1,
        "failed_analyses": 0,
    }
