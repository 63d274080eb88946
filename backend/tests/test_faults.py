"""`kill -9` of each part while uploads go on; then a backup of what survived."""

import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx
import psutil
import pytest

from backend.tests.generated import Project, level, noisy, result, sha
from backend.tests.waiting import eventually
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.service import PGASWATCH, running_service

MARK_OF = {"api": "api", "worker": "worker", "broker": "-server", "postgres": "postgres"}

pytestmark = pytest.mark.slow


def api_of(service):
    headers = {"Authorization": f"Bearer {service.token}"}
    return httpx.Client(
        base_url=f"{service.url}/api/v1", headers=headers, trust_env=False, timeout=60
    )


def processes_of(service, part):
    children = psutil.Process(service.process.pid).children()
    return [
        child
        for child in children
        if part in child.cmdline() or child.name().endswith(MARK_OF[part])
    ]


def upload_while(project, fault):
    """Three machines' runners upload the same new series. Returns their runs, and what they met."""
    stored, refusals, enough = [], [], threading.Event()

    def is_acknowledged(run):
        with suppress(httpx.TransportError):
            answer = project.api.post("/runs", json=run)
            if not answer.is_success:
                refusals.append((answer.status_code, "Retry-After" in answer.headers))
            return answer.is_success

    def runner(first):
        for number in count(first, 3):
            if enough.is_set() and number >= 24:
                return
            results = [result(noisy(level(number), number, n), ranks=n) for n in range(1, 21)]
            run = project.run(number, results)
            eventually(lambda run=run: is_acknowledged(run))
            stored.append(run)

    with ThreadPoolExecutor() as pool:
        runners = [pool.submit(runner, first) for first in range(3)]
        try:
            eventually(lambda: len(stored) >= 6)
            fault()
        finally:
            enough.set()
    assert [runner.result() for runner in runners] == [None] * 3
    return stored, set(refusals)


def assert_whole(project, runs):
    [alert] = project.alerts()
    assert (alert["bad_commit"], alert["series_count"]) == (sha(10), 20)
    assert sorted(stored["id"] for stored in project.items(f"{project.route}/runs")) == sorted(
        run["id"] for run in runs
    )
    for run in runs:
        results = project.api.get(f"/runs/{run['id']}").json()["results"]
        assert [result["samples"] for result in results] == [
            sent["samples"] for sent in run["results"]
        ]


def pgaswatch(*arguments):
    return subprocess.run([PGASWATCH, *arguments], capture_output=True, text=True)


def test_nothing_acknowledged_is_lost_whichever_part_is_killed(tmp_path):
    data, copy, backup, port = tmp_path / "data", tmp_path / "copy", tmp_path / "b", free_port()
    with running_service(data, port) as service, api_of(service) as api:
        eventually(lambda: len(processes_of(service, "worker")) == 2)
        for part in MARK_OF:
            project, victims = Project(service, api), processes_of(service, part)
            assert victims

            runs, refusals = upload_while(
                project, lambda them=victims: [process.kill() for process in them]
            )

            assert_whole(project, runs)
            assert refusals <= {(503, True)}, part
            assert refusals or part != "postgres"
        assert pgaswatch("backup", backup, "--data", data).returncode == 0
        kept = project.alerts()
        service.process.kill()
        service.process.wait()
        with running_service(data, port) as project.service:
            assert project.alerts() == kept

    for line in (data / "logs/api.log").read_text().splitlines():
        assert json.loads(line).keys() >= {"timestamp", "level", "message"}

    (tmp_path / "cut").write_bytes(backup.read_bytes()[:-2000])
    assert pgaswatch("restore", tmp_path / "cut", "--data", copy).returncode == 3
    assert pgaswatch("restore", backup, "--data", copy).returncode == 0
    assert "not empty" in pgaswatch("restore", backup, "--data", copy).stderr
    with running_service(copy, port) as project.service, api_of(project.service) as project.api:
        assert project.alerts() == kept
        assert_whole(project, runs)
