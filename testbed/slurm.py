"""A real Slurm, in a folder of its own. `running_slurm` gives one of one node, on loopback."""

import getpass
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from pgaswatch.errors import PgaswatchError
from pgaswatch_server.hosting.embedded.ports import free_port

_DAEMONS = f"{os.environ.get('PATH', '')}:/usr/sbin"
_PATIENCE_SECONDS = 30
_SETTINGS = """
ClusterName=testbed
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={munge_socket}
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
ProctrackType=proctrack/linuxproc
MpiDefault=none
MailProg=/bin/true
KillWait=5
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=DEFAULT Sockets=1 CoresPerSocket=2 Features=fast,new
{hosts}
PartitionName=short Nodes=ALL Default=YES MaxTime=90 State=UP
"""
_ON_LOOPBACK = """
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
NodeName=node1 NodeHostname={host} NodeAddr=127.0.0.1
"""


class NoSlurmError(PgaswatchError):
    pass


@dataclass(frozen=True)
class Slurm:
    folder: Path
    munge_socket: Path
    stack: ExitStack
    daemons: list[subprocess.Popen[bytes]] = field(default_factory=list)

    @property
    def environment(self) -> dict[str, str]:
        """`bin` is for commands that must stand in for Slurm's own."""
        path = f"{self.folder / 'bin'}:{os.environ['PATH']}"
        return {"SLURM_CONF": str(self.folder / "slurm.conf"), "PATH": path}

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

    def configure(self, hosts: str) -> None:
        """`hosts` has the settings that name the controller and the nodes."""
        (self.folder / "munge.key").touch(mode=0o600)
        (self.folder / "munge.key").write_bytes(secrets.token_bytes(128))
        (self.folder / "state").mkdir()
        settings = _SETTINGS.format(
            folder=self.folder, munge_socket=self.munge_socket, hosts=hosts, user=getpass.getuser()
        )
        (self.folder / "slurm.conf").write_text(settings)

    def start_munge(self, prefix: Sequence[str]) -> None:
        files = [f"--{kind}-file={self.munge_socket}.{kind}" for kind in ("pid", "seed")]
        files += [f"--key-file={self.folder}/munge.key", f"--socket={self.munge_socket}"]
        self.start(prefix, "munged", "--foreground", "--force", *files)
        exists = [*prefix, "test", "-S", str(self.munge_socket)]
        self._wait_for(lambda: subprocess.run(exists).returncode == 0)

    def start(self, prefix: Sequence[str], *command: str) -> None:
        """`prefix` has the words that run a command on the daemon's host."""
        with (self.folder / f"{command[0]}-{len(self.daemons)}.log").open("wb") as log:
            daemon = subprocess.Popen(
                [*prefix, *command],
                env={**os.environ, **self.environment, "PATH": _DAEMONS},
                stdout=log,
                stderr=log,
            )
        self.stack.callback(_stop, daemon)
        self.daemons.append(daemon)

    def wait_until_idle(self) -> None:
        self._wait_for(lambda: self("sinfo", "--noheader", "--format=%t") == "idle")

    def _wait_for(self, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not is_ready():
            if time.monotonic() > deadline or any(
                daemon.poll() is not None for daemon in self.daemons
            ):
                logs = "".join(log.read_text()[-1_000:] for log in self.folder.glob("*.log"))
                raise PgaswatchError(f"Slurm did not start:\n{logs}")
            time.sleep(0.1)


@contextmanager
def slurm_folder() -> Iterator[Path]:
    if not all(shutil.which(name, path=_DAEMONS) for name in ("munged", "slurmctld", "slurmd")):
        raise NoSlurmError("Slurm's and MUNGE's daemons are not installed")
    # A short path, since it holds sockets.
    with tempfile.TemporaryDirectory(prefix="slurm-") as folder:
        yield Path(folder)


@contextmanager
def running_slurm() -> Iterator[Slurm]:
    """It needs no root. An MPI's launcher in one of its jobs would listen on every address."""
    with slurm_folder() as folder, ExitStack() as stack:
        host, prefix = _loopback_host()
        slurm = Slurm(folder, folder / "munge.socket", stack)
        slurm.configure(_ON_LOOPBACK.format(host=host, ports=[free_port(), free_port()]))
        slurm.start_munge(prefix)
        slurm.start(prefix, "slurmctld", "-D")
        slurm.start(prefix, "slurmd", "-D", "-N", "node1")
        slurm.wait_until_idle()
        stack.callback(slurm.empty_queue)
        yield slurm


def _stop(daemon: subprocess.Popen[bytes]) -> None:
    if daemon.poll() is not None:
        return
    # A prefix may run the daemon as its child.
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(daemon.pid).children():
            child.terminate()
    daemon.terminate()
    daemon.wait()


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
