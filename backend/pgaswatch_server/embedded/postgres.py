"""A PostgreSQL cluster of its own, inside the data folder."""

import re
import shutil
import signal
import subprocess
from pathlib import Path

from pgaswatch.errors import PgaswatchError
from pgaswatch.processes import run_logged
from pgaswatch.programs import BUNDLED_TOOLS, find_program
from pgaswatch_server.embedded.folder import DataFolder, write_private
from pgaswatch_server.embedded.ports import LOOPBACK, free_port
from pgaswatch_server.embedded.privileges import hand_over, unprivileged_prefix
from pgaswatch_server.embedded.supervisor import Part

_USER = "pgaswatch"
_PASSWORD_FILE = "database-password"


def postgres_part(folder: DataFolder) -> tuple[Part, str]:
    """The server and its URL. Creates the cluster on first use."""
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
    url = f"postgresql://{_USER}:{folder.secret(_PASSWORD_FILE)}@{LOOPBACK}:{port}/postgres"
    # SIGINT is PostgreSQL's fast shutdown: clean, and it does not wait for clients.
    return Part("postgres", command, stop_signal=signal.SIGINT), url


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
    on_path = find_program("initdb")
    candidates = [BUNDLED_TOOLS, *([on_path.resolve().parent] if on_path else [])]
    candidates += sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    for candidate in candidates:
        if (candidate / "initdb").exists() and major_version in (None, _major_version(candidate)):
            return candidate
    if major_version is None:
        raise PgaswatchError("PostgreSQL is not installed; run `make install`")
    raise PgaswatchError(f"this data folder needs PostgreSQL {major_version}; put it on PATH")


def _major_version(programs: Path) -> str:
    answer = subprocess.run([programs / "initdb", "--version"], capture_output=True, text=True)
    number = re.search(r"\d+", answer.stdout)
    return number[0] if number else "unknown"
