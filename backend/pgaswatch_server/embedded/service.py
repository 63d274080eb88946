"""The order in which `pgaswatch up` brings the parts up."""

import sys
from contextlib import suppress
from pathlib import Path

import httpx
from sqlalchemy import Engine
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from pgaswatch.progress import say
from pgaswatch_server.access.service import set_token
from pgaswatch_server.database import connect
from pgaswatch_server.embedded.folder import DataFolder, claim_folder
from pgaswatch_server.embedded.ports import LOOPBACK, require_free
from pgaswatch_server.embedded.postgres import postgres_part
from pgaswatch_server.embedded.supervisor import Part, Supervisor
from pgaswatch_server.embedded.valkey import broker_part
from pgaswatch_server.migrate import migrate
from pgaswatch_server.settings import Settings


def serve(data: Path, port: int) -> None:
    require_free(port)
    url = f"http://{LOOPBACK}:{port}"
    with suppress(KeyboardInterrupt), claim_folder(data) as folder, Supervisor(folder) as parts:
        broker, broker_url = broker_part(folder)
        postgres, database_url = postgres_part(folder)
        environment = Settings.around(database_url, broker_url, url).as_environment()
        parts.start(postgres)
        parts.start(broker)
        _prepare_database(parts, folder, connect(database_url))

        parts.start(Part("worker", _worker_command(folder), environment))
        parts.start(Part("api", _api_command(port), environment))
        parts.wait_until(lambda: _is_healthy(url), "the service")
        say(f"pgaswatch is up at {url}; the admin token is in {folder.admin_token_file}")
        parts.watch()


def _prepare_database(parts: Supervisor, folder: DataFolder, engine: Engine) -> None:
    parts.wait_until(lambda: _accepts_connections(engine), "PostgreSQL")
    migrate(engine)
    with Session(engine) as session, session.begin():
        set_token(session, "admin", folder.secret(folder.admin_token_file.name))
    engine.dispose()


def _worker_command(folder: DataFolder) -> list[str]:
    command = [sys.executable, "-m", "celery", "-A", "pgaswatch_server.worker", "worker"]
    # Threads keep the worker answering health checks while it analyses.
    command += ["--pool=threads", "--concurrency=2", "--without-mingle", "--without-gossip"]
    return [*command, "--without-heartbeat", "--beat", f"--schedule={folder.path / 'schedule'}"]


def _api_command(port: int) -> list[str]:
    command = [sys.executable, "-m", "uvicorn", "--factory", "pgaswatch_server.api:create_app"]
    command += ["--host", LOOPBACK, "--port", str(port)]
    return [*command, "--no-access-log", "--timeout-graceful-shutdown=5"]


def _accepts_connections(engine: Engine) -> bool:
    try:
        engine.connect().close()
    except OperationalError:
        return False
    return True


def _is_healthy(url: str) -> bool:
    try:
        return httpx.get(f"{url}/api/v1/health", trust_env=False).is_success
    except httpx.TransportError:
        return False
