"""The order in which `pgaswatch up` brings the parts up."""

import sys
from contextlib import suppress
from pathlib import Path

import httpx

from pgaswatch.system.text.progress import log
from pgaswatch_server.hosting.embedded.folder import claim_folder
from pgaswatch_server.hosting.embedded.ports import LOOPBACK, require_free
from pgaswatch_server.hosting.embedded.postgres import start_postgres
from pgaswatch_server.hosting.embedded.sign_in_links import link_to_print, new_link_secret
from pgaswatch_server.hosting.embedded.supervisor import Part, Supervisor
from pgaswatch_server.hosting.embedded.valkey import broker_part
from pgaswatch_server.platform.core.settings import child_environment
from pgaswatch_server.platform.migrate import prepare_database

_OWN_COMMAND = [sys.executable, "-m", "pgaswatch_server"]


def serve(data: Path, port: int, workers: int = 2) -> None:
    url = f"http://{LOOPBACK}:{port}"
    with suppress(KeyboardInterrupt), claim_folder(data) as folder, Supervisor(folder) as parts:
        require_free(port)
        broker, broker_url = broker_part(folder)
        database_url = start_postgres(folder, parts)
        secret = new_link_secret(folder)
        environment = child_environment(database_url, broker_url, url, folder.path, secret)
        parts.start(broker)
        prepare_database(database_url, folder.secret(folder.admin_token_file.name))
        parts.start(Part("worker", [*_OWN_COMMAND, "worker", "--schedule"], environment))
        parts.start(Part("api", [*_OWN_COMMAND, "api", f"--port={port}"], environment))
        with httpx.Client(base_url=url, trust_env=False) as client:
            parts.wait_until(lambda: _answers(client), "the service")
        link = link_to_print(folder, f"{url}/", sys.stderr)
        log(f"pgaswatch is up at {url}; the admin token is in {folder.admin_token_file}")
        log(f"To sign in, open {link}")
        for number in range(2, workers + 1):
            parts.start(Part(f"worker-{number}", [*_OWN_COMMAND, "worker"], environment))
        parts.watch()


def _answers(client: httpx.Client) -> bool:
    """A disk that is nearly full still lets it be read."""
    try:
        health = client.get("/api/v1/health").json()
        return all(health.get(part) for part in ("database", "broker", "worker"))
    except httpx.TransportError:
        return False
