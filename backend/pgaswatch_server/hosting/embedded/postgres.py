"""A PostgreSQL cluster of its own, inside the data folder."""

import re
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psycopg

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.processes import run_logged
from pgaswatch.system.programs import BUNDLED_TOOLS, find_program
from pgaswatch_server.hosting.embedded.folder import DataFolder, write_private
from pgaswatch_server.hosting.embedded.ports import LOOPBACK, free_port
from pgaswatch_server.hosting.embedded.privileges import hand_over, unprivileged_prefix
from pgaswatch_server.hosting.embedded.supervisor import Part, Supervisor

_USER = "pgaswatch"
_PASSWORD_FILE = "database-password"
# An upload touches one page of the index for each series, and those must stay in memory.
_SETTINGS = ["shared_buffers=256MB", "max_wal_size=2GB", "random_page_cost=1.5"]


def start_postgres(folder: DataFolder, parts: Supervisor) -> str:
    """Returns its URL. Creates the cluster on first use."""
    cluster = folder.path / "postgres"
    if not cluster.exists():
        _create_cluster(folder, cluster)
    elif not (folder.path / _PASSWORD_FILE).exists():
        raise PgaswatchError(f"{folder.path / _PASSWORD_FILE} is missing; restore it from a backup")
    server = _installation((cluster / "PG_VERSION").read_text().strip()) / "postgres"
    hand_over(cluster)
    # Copying a folder often widens its mode, which PostgreSQL refuses.
    cluster.chmod(0o700)

    port = free_port()
    command = [*unprivileged_prefix(server, cluster), str(server), "-D", str(cluster)]
    # TCP, because a socket's path may have only about 100 characters.
    command += ["-h", LOOPBACK, "-p", str(port), "-c", "unix_socket_directories="]
    command += [word for setting in _SETTINGS for word in ("-c", setting)]
    # SIGINT is PostgreSQL's fast shutdown: clean, and it does not wait for clients.
    parts.start(Part("postgres", command, stop_signal=signal.SIGINT, serves_the_others=True))
    parts.wait_until(lambda: _answers(_url(folder, port)), "PostgreSQL")
    return _url(folder, port)


def running_database(folder: DataFolder) -> str | None:
    with suppress(FileNotFoundError, IndexError, ValueError):
        port = int((folder.path / "postgres" / "postmaster.pid").read_text().splitlines()[3])
        return _url(folder, port) if _answers(_url(folder, port)) else None
    return None


def client_program(name: str, server_version: int) -> Path:
    """Finds a client that is at least as new as the server. An older one refuses to connect."""
    for folder in _candidates(name):
        if int(_major_version(folder / name)) >= server_version:
            return folder / name
    raise PgaswatchError(f"this needs the {name} of PostgreSQL {server_version}; put it on PATH")


def _url(folder: DataFolder, port: int) -> str:
    return f"postgresql://{_USER}:{folder.secret(_PASSWORD_FILE)}@{LOOPBACK}:{port}/postgres"


def _answers(url: str) -> bool:
    try:
        psycopg.connect(url, connect_timeout=5).close()
    except psycopg.OperationalError:
        return False
    return True


def _create_cluster(folder: DataFolder, cluster: Path) -> None:
    initdb = _installation(None) / "initdb"
    # Built aside and then renamed, so that an interrupted first start leaves no half cluster.
    scratch = folder.path / "postgres-new"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(mode=0o700)
    write_private(scratch / "password", folder.secret(_PASSWORD_FILE))
    hand_over(scratch)
    command = [*unprivileged_prefix(initdb, scratch), str(initdb), "-D", str(scratch / "cluster")]
    # Other users of a login node share its loopback, so connecting takes a password.
    command += ["-U", _USER, "--auth=scram-sha-256", f"--pwfile={scratch / 'password'}"]
    command += ["--encoding=UTF8", "--no-locale"]
    log = folder.log("postgres")
    if not run_logged(command, log=log, timeout=300, cwd=scratch).succeeded:
        raise PgaswatchError(f"initdb could not create the database; see {log}")
    (scratch / "cluster").rename(cluster)
    shutil.rmtree(scratch)


def _installation(major_version: str | None) -> Path:
    """The folder of PostgreSQL's programs. A cluster opens only with the version that made it."""
    for candidate in _candidates("initdb"):
        if major_version in (None, _major_version(candidate / "initdb")):
            return candidate
    if major_version is None:
        raise PgaswatchError("PostgreSQL is not installed; run `make install`")
    raise PgaswatchError(
        f"this data folder needs PostgreSQL {major_version}, which made it; nothing was changed. "
        f"Install it with `micromamba create -p ~/pg{major_version} -c conda-forge "
        f"postgresql={major_version}`, and put ~/pg{major_version}/bin first on PATH. To move to "
        "the installed version, then run `pgaswatch backup`, and `pgaswatch restore` into a new "
        "data folder without that on PATH"
    )


def _candidates(program: str) -> list[Path]:
    on_path = find_program(program)
    folders = [BUNDLED_TOOLS, *([on_path.resolve().parent] if on_path else [])]
    folders += sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return [folder for folder in folders if (folder / program).exists()]


def _major_version(program: Path) -> str:
    answer = subprocess.run([program, "--version"], capture_output=True, text=True)
    number = re.search(r"\d+", answer.stdout)
    return number[0] if number else "0"
