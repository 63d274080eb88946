"""One command for each part. `pgaswatch up` and docker-compose.yml both start these."""

import os
import socket
import sys

import click

from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch_server.garbage import spare_the_collector
from pgaswatch_server.operations.logs import log_as_json
from pgaswatch_server.settings import Settings, required

_SHORTEST_ADMIN_TOKEN = 24


@click.command()
def migrate() -> None:
    """Bring the database to the current schema, and admit PGASWATCH_ADMIN_TOKEN."""
    from pgaswatch_server.migrate import prepare_database

    token = required("PGASWATCH_ADMIN_TOKEN")
    if len(token) < _SHORTEST_ADMIN_TOKEN:
        raise InputError(f"PGASWATCH_ADMIN_TOKEN needs {_SHORTEST_ADMIN_TOKEN} characters or more")
    prepare_database(Settings.from_environment().database_url, token)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8742, show_default=True)
def api(host: str, port: int) -> None:
    """Serve the API and the dashboard."""
    import uvicorn

    from pgaswatch_server.api import create_app

    log_as_json()
    app = create_app()
    # A quick page's query waits this long for a slow page each time it needs the interpreter.
    sys.setswitchinterval(0.001)
    spare_the_collector()
    uvicorn.run(
        app,
        host=host,
        port=port,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=5,
    )


@click.command()
@click.option("--sweep", is_flag=True, help="Be the scheduler as well.")
def worker(sweep: bool) -> None:
    """Analyse uploads and send notifications. Each worker uses one core."""
    from pgaswatch_server.worker import app

    # Uploads and pages come first.
    os.nice(10)
    spare_the_collector()
    # Threads keep it answering health checks while it analyses.
    options = ["--pool=threads", "--concurrency=4", f"--hostname=worker-{os.getpid()}@%h"]
    options += ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    options += ["--beat", "--scheduler=celery.beat:Scheduler"] if sweep else []
    app.start(["--quiet", "worker", *options])


@click.command()
def scheduler() -> None:
    """Wake the workers regularly, for lost messages, retries and digests."""
    from pgaswatch_server.worker import app

    app.start(["--quiet", "beat", "--scheduler=celery.beat:Scheduler"])


@click.command()
@click.argument("url", required=False)
def check(url: str | None) -> None:
    """Fail unless the service at URL is healthy, or without one, this host's worker answers."""
    import httpx

    from pgaswatch_server.broker import connect_broker

    if url:
        try:
            httpx.get(f"{url}/api/v1/health", trust_env=False, timeout=10).raise_for_status()
        except httpx.HTTPError as error:
            raise PgaswatchError(str(error).partition("\n")[0]) from None
        return
    workers = connect_broker(Settings.from_environment().broker_url).control
    if not workers.ping(pattern=f"*@{socket.gethostname()}", matcher="glob", timeout=5, limit=1):
        raise PgaswatchError("no worker on this host answers")
