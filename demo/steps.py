"""What every demo does around its measurements: a fresh service before, and its alerts after."""

import os
import shutil
import sys
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from pgaswatch.system.locking import lock_folder
from pgaswatch.system.programs import require_compiler
from pgaswatch.system.text.progress import log
from pgaswatch_server.hosting.embedded.folder import DataFolder
from pgaswatch_server.hosting.embedded.ports import free_port, require_free
from pgaswatch_server.hosting.embedded.sign_in_links import link_to_print, sign_in_page
from testbed.service import Service, running_service

Command = TypeVar("Command", bound=Callable[..., None])


def demo_options(folder: str) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        command = click.option("--exit", "then_exit", is_flag=True, envvar="DEMO_EXIT")(command)
        command = click.option("--port", type=click.IntRange(1, 65535), envvar="DEMO_PORT")(command)
        return click.option("--folder", type=Path, envvar="DEMO_FOLDER", default=folder)(command)

    return decorate


@contextmanager
def demo_service(folder: Path, port: int | None, *, then_exit: bool) -> Iterator[Service]:
    """Starts with no results, and stays up after the block unless `then_exit`."""
    require_compiler()
    folder.mkdir(parents=True, exist_ok=True)
    with lock_folder(folder, if_taken="the demo is running already; stop that one first"):
        if port:
            require_free(port)
        for earlier in ("runner", "server"):
            shutil.rmtree(folder / earlier, ignore_errors=True)
        with running_service(folder.resolve() / "server", port or free_port()) as service:
            yield service
            if not then_exit:
                if sys.stdout.isatty() and os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
                    webbrowser.open(sign_in_page(DataFolder(service.data), service.url).as_uri())
                log("The service stays up until Ctrl-C.")
                with suppress(KeyboardInterrupt):
                    service.process.wait()


def print_alerts(service: Service, project: str) -> list[dict[str, Any]]:
    alerts: list[dict[str, Any]] = service.get(f"/projects/{project}/alerts")["items"]
    folder = DataFolder(service.data)
    for alert in alerts:
        url = f"{service.url}/projects/{project}/alerts/{alert['id']}"
        link = link_to_print(folder, url, sys.stdout, f"alert-{alert['id']}")
        click.echo(f"\n{alert['summary']}\n{link}")
    link = link_to_print(folder, f"{service.url}/", sys.stdout)
    click.echo(f"\nDashboard: {link}")
    return alerts
