"""A real Gitea on loopback, which calls no other host."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from getpass import getuser
from pathlib import Path
from secrets import token_hex
from typing import Any

import httpx

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.git import git
from pgaswatch_server.hosting.embedded.ports import free_port

PROGRAM = Path(sys.prefix) / "gitea/bin/gitea"
ACCOUNTS = ("maintainer", "robot", "stranger")
# Those that the manual asks for.
_ROBOTS_SCOPES = "write:repository,write:issue,read:user"
_PATIENCE_SECONDS = 90
_CONFIG = """
RUN_USER = {user}
WORK_PATH = {folder}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[mirror]
ENABLED = false
[repository]
DISABLE_MIGRATIONS = true
[webhook]
ALLOWED_HOST_LIST = loopback
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[api]
; So that a few items take several pages.
MAX_RESPONSE_ITEMS = 2
[log]
LEVEL = Warn
"""


@dataclass(frozen=True)
class Gitea:
    url: str
    tokens: dict[str, str]
    http: httpx.Client

    def call(self, account: str, method: str, route: str, **body: Any) -> Any:
        headers = {"Authorization": f"token {self.tokens[account]}"}
        answer = self.http.request(
            method, route, json=None if method == "GET" else body, headers=headers
        )
        return answer.raise_for_status().json() if answer.content or answer.is_error else None

    def push(self, account: str, checkout: Path, repository: str, *refs: str) -> None:
        header = f"http.extraHeader=Authorization: token {self.tokens[account]}"
        url = f"{self.url}/{repository}.git"
        git(checkout, "-c", header, "-c", "http.proxy=", "push", "--quiet", url, *refs)


@contextmanager
def running_gitea(folder: Path) -> Iterator[Gitea]:
    port, config = free_port(), folder / "app.ini"
    config.write_text(_CONFIG.format(user=getuser(), folder=folder, port=port))
    command = [str(PROGRAM), "--config", str(config)]
    variables = {"PATH": os.environ["PATH"], "HOME": str(folder), "USER": getuser()}

    def run(*words: str) -> str:
        return subprocess.check_output([*command, *words], env=variables, text=True)

    run("migrate")
    tokens = {}
    for name in ACCOUNTS:
        account = ["--username", name, "--email", f"{name}@pgaswatch.invalid"]
        account += ["--password", token_hex(), "--must-change-password=false", "--access-token"]
        account += ["--access-token-scopes", _ROBOTS_SCOPES if name == "robot" else "all"]
        printed = run("admin", "user", "create", *account)
        tokens[name] = next(word for word in printed.split() if len(word) == 40)
    url = f"http://127.0.0.1:{port}"
    with (
        (folder / "output").open("w") as log,
        subprocess.Popen([*command, "web"], env=variables, stdout=log, stderr=log) as process,
        httpx.Client(base_url=f"{url}/api/v1", timeout=60, trust_env=False) as http,
    ):
        try:
            _wait_until_up(process, http, folder)
            yield Gitea(url, tokens, http)
        finally:
            process.terminate()


def _wait_until_up(process: subprocess.Popen[bytes], http: httpx.Client, folder: Path) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.HTTPError):
            http.get("/version").raise_for_status()
            return
        time.sleep(0.05)
    raise PgaswatchError(f"Gitea did not start; see {folder / 'output'}")
