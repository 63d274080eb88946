"""Several hosts on one machine, each with its own network, name, processes, /tmp and /dev/shm.

They are joined by a bridge on the first, and have no link to the machine's own network.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.locations import checkout_folder
from pgaswatch.system.programs import find_program

HEAD = "head"
INTERFACE = "eth0"
_NAMESPACES = ("--net", "--uts", "--ipc", "--mount", "--pid")
_SYSTEM_PATH = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"}
# A host's first process. It ends when its input is closed, as when we are killed, and the kernel
# then ends all of the host's processes. The new /tmp is prepared elsewhere, so that the shared
# folders in the old one can still be named.
_BOOT = """
hostname "$1"
mount --bind "$2" /etc/hosts
# A new /sys lists this host's interfaces. slurmd does not start without the old one's cgroups.
mount --rbind /sys/fs/cgroup /dev/shm
mount -t sysfs sysfs /sys
mount --no-mtab --move /dev/shm /sys/fs/cgroup
shift 2
mount -t tmpfs tmpfs /dev/shm
for shared; do
  mkdir -p "/dev/shm/${shared#/tmp/}"
  mount --rbind "$shared" "/dev/shm/${shared#/tmp/}"
done
mount --no-mtab --move /dev/shm /tmp
mount -t tmpfs tmpfs /dev/shm
ip link set lo up
echo ready
read -r
"""


class NoNamespacesError(PgaswatchError):
    pass


@dataclass(frozen=True)
class Host:
    name: str
    address: str
    first_process: psutil.Process

    @property
    def prefix(self) -> list[str]:
        """The words to put before a command that is to run there."""
        return ["nsenter", f"--target={self.first_process.pid}", *_NAMESPACES, "--"]

    def crash(self) -> None:
        """Its link goes first, so that no other host hears its connections close."""
        _configure(self, f"link set {INTERFACE} down")
        self.first_process.kill()


@contextmanager
def running_hosts(names: Sequence[str], shared: Sequence[Path]) -> Iterator[dict[str, Host]]:
    """Also starts `HEAD`. All see the folders in `shared`, and every file outside /tmp."""
    _require_namespaces()
    addresses = {name: f"10.77.0.{number}" for number, name in enumerate([HEAD, *names], start=1)}
    needed = [*shared, checkout_folder("testbed").parent, Path(sys.prefix), Path(sys.base_prefix)]
    resolved = {folder.resolve() for folder in needed}
    in_tmp = sorted(folder for folder in resolved if Path("/tmp") in folder.parents)
    with ExitStack() as stack:
        table = stack.enter_context(tempfile.NamedTemporaryFile("w", prefix="hosts-"))
        lines = [f"{address} {name}" for name, address in addresses.items()]
        print("127.0.0.1 localhost", *lines, sep="\n", file=table, flush=True)
        hosts = {
            name: Host(name, address, _boot(stack, name, table.name, in_tmp))
            for name, address in addresses.items()
        }
        _connect(hosts[HEAD], [hosts[name] for name in names])
        yield hosts


def _require_namespaces() -> None:
    for name in ("unshare", "nsenter", "ip"):
        if not find_program(name, env=_SYSTEM_PATH):
            raise NoNamespacesError(f"a test cluster needs the program {name}")
    probe = ["unshare", *_NAMESPACES, "--fork", "--mount-proc", "ip", "link", "add", "type", "veth"]
    answer = subprocess.run(probe, env=_SYSTEM_PATH, capture_output=True, text=True)
    if answer.returncode:
        raise NoNamespacesError(
            f"a test cluster needs root, to make network namespaces: {answer.stderr.strip()}"
        )


def _boot(stack: ExitStack, name: str, table: str, shared: Sequence[Path]) -> psutil.Process:
    unshare = ["unshare", *_NAMESPACES, "--fork", "--kill-child", "--mount-proc"]
    process = subprocess.Popen(
        [*unshare, "bash", "-ec", _BOOT, "boot", name, table, *map(str, shared)],
        env=_SYSTEM_PATH,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # Ctrl-C must not end the hosts before their jobs are cancelled.
        start_new_session=True,
    )
    stack.enter_context(process)
    if (said := process.stdout.readline() if process.stdout else "") != "ready\n":
        raise NoNamespacesError(f"cannot start the host {name}: {said.strip()}")
    return psutil.Process(process.pid).children()[0]


def _connect(head: Host, others: Sequence[Host]) -> None:
    _configure(head, f"link add {INTERFACE} type bridge")
    for host in others:
        peer = f"peer name {INTERFACE} netns {host.first_process.pid}"
        link = f"to-{host.name}"
        _configure(
            head, f"link add {link} type veth {peer}", f"link set {link} master {INTERFACE} up"
        )
    for host in (head, *others):
        address = f"address add {host.address}/24 dev {INTERFACE}"
        _configure(host, address, f"link set {INTERFACE} up")


def _configure(host: Host, *commands: str) -> None:
    ip = ["nsenter", f"--target={host.first_process.pid}", "--net", "ip", "-batch", "-"]
    subprocess.run(ip, input="\n".join(commands), env=_SYSTEM_PATH, text=True, check=True)
