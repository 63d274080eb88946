"""Runs `pgaswatch up` for as long as a block of code needs it."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from pgaswatch.errors import PgaswatchError

PGASWATCH = Path(sys.executable).with_name("pgaswatch")
_PATIENCE_SECONDS = 90
# Making a client costs more than a request. It keeps no connection, since services come and go.
_HTTP = httpx.Client(trust_env=False, timeout=60, limits=httpx.Limits(max_keepalive_connections=0))


@dataclass(frozen=True)
class Service:
    url: str
    data: Path
    process: subprocess.Popen[bytes]

    @property
    def token(self) -> str:
        return (self.data / "admin-token").read_text().strip()

    @property
    def environment(self) -> dict[str, str]:
        return {"PGASWATCH_URL": self.url, "PGASWATCH_TOKEN": self.token}

    def get(self, route: str) -> Any:
        return self._get(route, {"Authorization": f"Bearer {self.token}"})

    def _get(self, route: str, headers: Mapping[str, str]) -> Any:
        return _HTTP.get(f"{self.url}/api/v1{route}", headers=headers).raise_for_status().json()

    def run(self, config: Path, *revisions: str, stderr: int | None = None) -> None:
        """`pgaswatch run`, until its uploads are analysed."""
        self._run(["run", "--config", str(config), *revisions], {}, stderr)

    def run_agent_once(self, config: Path, variables: Mapping[str, str]) -> None:
        self._run(["agent", "--once", "--config", str(config)], variables, None)

    def _run(self, arguments: list[str], variables: Mapping[str, str], stderr: int | None) -> None:
        with subprocess.Popen(
            [str(PGASWATCH), *arguments],
            env={**os.environ, **self.environment, **variables},
            stdout=subprocess.DEVNULL,
            stderr=stderr,
        ) as runner:
            try:
                if runner.wait():
                    raise PgaswatchError("the runner failed")
            finally:
                # Not a kill: the runner has ranks of its own to end.
                runner.terminate()
        self.wait_until_analysed()

    def wait_until_analysed(self) -> None:
        """Returns once every part answers and the alerts reflect every upload."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.HTTPError):
                if self._get("/health", {})["pending_analysis"] == 0:
                    return
            time.sleep(0.05)
        raise PgaswatchError(f"the service is not working; see {self.data / 'logs'}")


@contextmanager
def running_service(
    data: Path, port: int, settings: Mapping[str, str] | None = None, program: Path = PGASWATCH
) -> Iterator[Service]:
    command = [str(program), "up", "--data", str(data), "--port", str(port)]
    with subprocess.Popen(command, env={**os.environ, **(settings or {})}) as process:
        try:
            service = Service(f"http://127.0.0.1:{port}", data, process)
            service.wait_until_analysed()
            yield service
        finally:
            process.terminate()
