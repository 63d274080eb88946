"""A real Slurm of one node, in a folder of its own and on loopback."""

import getpass
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pgaswatch.errors import PgaswatchError
from pgaswatch_server.embedded.ports import free_port

_DAEMONS = f"{os.environ.get('PATH', '')}:/usr/sbin"
_PATIENCE_SECONDS = 30
_SETTINGS = """
ClusterName=testbed
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
MpiDefault=none
MailProg=/bin/true
KillWait=5
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=DEFAULT Sockets=1 CoresPerSocket=2
NodeName=node1 NodeHostname={host} NodeAddr=127.0.0.1 Features=fast,new
PartitionName=short Nodes=node1 Default=YES MaxTime=90 State=UP
"""


class NoSlurmError(PgaswatchError):
    pass


@dataclass(frozen=True)
class Slurm:
    folder: Path
    daemons: list[subprocess.Popen[bytes]]

    @property
    def environment(self) -> dict[str, str]:
        return {"SLURM_CONF": str(self.folder / "slurm.conf")}

    def __call__(self, *command: str) -> str:
        variables = {**os.environ, **self.environment}
        return subprocess.run(command, env=variables, capture_output=True, text=True).stdout.strip()

    def jobs(self, states: str = "PENDING,RUNNING,COMPLETING") -> list[str]:
        return self("squeue", "--noheader", "--format=%i", f"--states={states}").split()

    def empty_queue(self) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (jobs := self.jobs()) and time.monotonic() < deadline:
            self("scancel", *jobs)
            time.sleep(0.2)


@contextmanager
def running_slurm() -> Iterator[Slurm]:
    if not all(shutil.which(name, path=_DAEMONS) for name in ("munged", "slurmctld", "slurmd")):
        raise NoSlurmError("Slurm's and MUNGE's daemons are not installed")
    host, prefix = _loopback_host()
    with ExitStack() as stack:
        # A short path, since it holds sockets.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm-")))
        slurm = Slurm(folder, [])
        _write_settings(folder, host)

        def start(*command: str) -> None:
            log = stack.enter_context((folder / f"{command[0]}.log").open("wb"))
            variables = {**os.environ, **slurm.environment, "PATH": _DAEMONS}
            daemon = subprocess.Popen([*prefix, *command], env=variables, stdout=log, stderr=log)
            stack.enter_context(daemon)
            stack.callback(daemon.terminate)
            slurm.daemons.append(daemon)

        files = (f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed"))
        start("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        _wait_for(slurm, lambda: (folder / "munge.socket").exists())
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", "node1")
        _wait_for(slurm, lambda: slurm("sinfo", "--noheader", "--format=%t") == "idle")
        stack.callback(slurm.empty_queue)
        yield slurm


def _loopback_host() -> tuple[str, list[str]]:
    """The daemons listen where their host's name leads. Failing that, they get another name."""
    name = socket.gethostname()
    with suppress(OSError):
        if socket.gethostbyname(name) == "127.0.0.1":
            return name.partition(".")[0], []
    renamed = ["unshare", "--uts", "sh", "-c", 'hostname localhost && exec "$@"', "sh"]
    if subprocess.run([*renamed, "true"], capture_output=True).returncode:
        raise NoSlurmError(f"Slurm would listen beyond loopback, since {name} is not 127.0.0.1")
    return "localhost", renamed


def _write_settings(folder: Path, host: str) -> None:
    (folder / "munge.key").touch(mode=0o600)
    (folder / "munge.key").write_bytes(secrets.token_bytes(128))
    for name in ("state", "spool"):
        (folder / name).mkdir()
    ports = [free_port(), free_port()]
    settings = _SETTINGS.format(folder=folder, host=host, ports=ports, user=getpass.getuser())
    (folder / "slurm.conf").write_text(settings)


def _wait_for(slurm: Slurm, is_ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not is_ready():
        if time.monotonic() > deadline or any(
            daemon.poll() is not None for daemon in slurm.daemons
        ):
            logs = "".join(log.read_text()[-1_000:] for log in slurm.folder.glob("*.log"))
            raise PgaswatchError(f"Slurm did not start:\n{logs}")
        time.sleep(0.1)
