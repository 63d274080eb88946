"""The commands of docker-compose.yml, run without Docker against a separate database and broker."""

import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest
import yaml

from backend.tests.generated import Project, upload_step
from backend.tests.waiting import eventually
from pgaswatch.system.locations import checkout_folder
from pgaswatch_server.hosting.embedded.folder import DataFolder
from pgaswatch_server.hosting.embedded.ports import free_port
from pgaswatch_server.hosting.embedded.temporary_database import database_in
from pgaswatch_server.hosting.embedded.valkey import broker_part
from testbed.service import Service

TEXT = (checkout_folder("backend").parent / "docker-compose.yml").read_text()
SERVICES = yaml.safe_load(TEXT)["services"]
TOKEN = "a-token-that-is-long-enough"


def test_no_secret_has_a_default_and_nothing_runs_as_root():
    assert set(re.findall(r"\$\{\w*(?:PASSWORD|TOKEN)(..)", TEXT)) == {":?"}
    others = [service for service in SERVICES.values() if service["image"] != "pgaswatch"]
    assert {service.get("user") for service in others} == {"postgres", "valkey"}


def test_one_service_builds_the_image_before_the_others_start():
    ours = {name: each for name, each in SERVICES.items() if each["image"] == "pgaswatch"}
    assert [name for name, service in ours.items() if "build" in service] == ["migrate"]
    assert all("migrate" in ours[name]["depends_on"] for name in ours.keys() - {"migrate"})


@pytest.mark.slow
def test_the_parts_work_together_and_limit_the_rate(tmp_path):
    port = free_port()

    def here(command):
        words = (
            word.replace("0.0.0.0", "127.0.0.1").replace("8742", str(port)) for word in command
        )
        return [sys.executable if word == "python" else word for word in words]

    with ExitStack() as stack:

        def start(command):
            process = stack.enter_context(subprocess.Popen(command, env=settings, cwd=tmp_path))
            stack.callback(process.send_signal, signal.SIGTERM)
            return process

        def status_of(command, **more):
            return subprocess.run(here(command), env=settings | more).returncode

        broker, broker_url = broker_part(DataFolder(tmp_path))
        settings = (
            os.environ | dict.fromkeys(SERVICES["api"]["environment"], "") | broker.environment
        )
        settings["PGASWATCH_DATABASE_URL"] = stack.enter_context(database_in(tmp_path / "data"))
        settings |= {"PGASWATCH_BROKER_URL": broker_url, "PGASWATCH_REQUESTS_A_MINUTE": "400"}
        start(broker.command)
        assert status_of(SERVICES["migrate"]["command"], PGASWATCH_ADMIN_TOKEN="short") == 2
        assert status_of(SERVICES["migrate"]["command"], PGASWATCH_ADMIN_TOKEN=TOKEN) == 0
        parts = [start(here(SERVICES[name]["command"])) for name in ("api", "worker", "scheduler")]
        for name in ("api", "worker"):
            eventually(lambda name=name: status_of(SERVICES[name]["healthcheck"]["test"][1:]) == 0)

        url, headers = f"http://127.0.0.1:{port}", {"Authorization": f"Bearer {TOKEN}"}
        api = stack.enter_context(
            httpx.Client(base_url=f"{url}/api/v1", headers=headers, trust_env=False)
        )
        project = Project(Service(url, tmp_path, parts[0]), api)
        upload_step(project)
        assert [alert["kind"] for alert in project.alerts()] == ["regression"]
        assert [part.poll() for part in parts] == [None] * 3

        refusal = next(
            answer for answer in map(api.get, ["/nowhere"] * 900) if answer.status_code == 429
        )
        assert "400 requests a minute" in refusal.json()["detail"]
        assert 1 <= int(refusal.headers["Retry-After"]) <= 60
