"""One command for each part. `pgaswatch up` and docker-compose.yml both start these."""

import os
import socket
import sys

import click

from pgaswatch.errors import PgaswatchError
from pgaswatch_server.platform.core.gc_tuning import tune_garbage_collector
from pgaswatch_server.platform.core.logs import log_as_json


@click.command()
def migrate() -> None:
    """Migrate the database, and store PGASWATCH_ADMIN_TOKEN as the admin token."""
    from pgaswatch_server.platform.core.settings import AdminSettings, Settings
    from pgaswatch_server.platform.migrate import prepare_database

    token = AdminSettings.load().admin_token
    prepare_database(Settings.load().database_url, token)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8742, show_default=True)
def api(host: str, port: int) -> None:
    """Serve the API and the dashboard."""
    import uvicorn

    from pgaswatch_server.hosting.api import create_app

    log_as_json()
    app = create_app()
    # A fast request waits this long for a slow one each time that it needs the GIL.
    sys.setswitchinterval(0.001)
    tune_garbage_collector()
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
@click.option("--schedule", "--sweep", is_flag=True, help="Run the scheduler in this worker too.")
def worker(schedule: bool) -> None:
    """Analyse uploads and send notifications. Each worker uses one core."""
    from pgaswatch_server.hosting.worker import app

    # Uploads and pages come first.
    os.nice(10)
    tune_garbage_collector()
    # Threads keep it answering health checks while it analyses.
    options = ["--pool=threads", "--concurrency=6", f"--hostname=worker-{os.getpid()}@%h"]
    options += ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    options += ["--beat", "--scheduler=celery.beat:Scheduler"] if schedule else []
    app.start(["--quiet", "worker", *options])


@click.command()
def scheduler() -> None:
    """Wake the workers regularly, for lost messages, retries and digests."""
    from pgaswatch_server.hosting.worker import app

    app.start(["--quiet", "beat", "--scheduler=celery.beat:Scheduler"])


@click.command()
@click.argument("url", required=False)
def check(url: str | None) -> None:
    """Fail unless the service at URL is healthy, or without one, this host's worker answers."""
    import httpx

    from pgaswatch_server.platform.core.broker import connect_broker
    from pgaswatch_server.platform.core.settings import Settings

    if url:
        try:
            httpx.get(f"{url}/api/v1/health", trust_env=False, timeout=10).raise_for_status()
        except httpx.HTTPError as error:
            raise PgaswatchError(str(error).partition("\n")[0]) from None
        return
    workers = connect_broker(Settings.load().broker_url).control
    if not workers.ping(pattern=f"*@{socket.gethostname()}", matcher="glob", timeout=5, limit=1):
        raise PgaswatchError("no worker on this host answers")
