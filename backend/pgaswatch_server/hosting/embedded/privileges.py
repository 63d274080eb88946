"""PostgreSQL refuses to run as root, so under root it runs as an unprivileged account."""

import os
import pwd
import subprocess
from pathlib import Path

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.programs import require_program


def _account() -> pwd.struct_passwd:
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")


def hand_over(path: Path) -> None:
    """As root, gives `path` and all below it to that account. Otherwise does nothing."""
    if os.geteuid() != 0:
        return
    account = _account()
    for each in (path, *path.rglob("*")):
        os.chown(each, account.pw_uid, account.pw_gid, follow_symlinks=False)


def unprivileged_prefix(program: Path, folder: Path) -> list[str]:
    """A command prefix that runs `program` on `folder` without root."""
    if os.geteuid() != 0:
        return []
    account = _account()
    become = [str(require_program("setpriv")), f"--reuid={account.pw_uid}"]
    become += [f"--regid={account.pw_gid}", "--clear-groups", "--pdeathsig=keep"]
    # Either path may lie below a folder that only root can enter, such as /root. The account then
    # keeps the weakest capability that gets it there, and nobody's permissions have to change.
    prefixes = [become] + [
        [
            *become,
            f"--inh-caps=+{capability}",
            f"--ambient-caps=+{capability}",
            "--securebits=+no_setuid_fixup",
        ]
        for capability in ("dac_read_search", "dac_override")
    ]
    can_reach = ["sh", "-c", 'test -x "$1" && test -w "$2"', "sh", str(program), str(folder)]
    for prefix in prefixes:
        if subprocess.run([*prefix, *can_reach], capture_output=True).returncode == 0:
            return prefix
    raise PgaswatchError(
        f"PostgreSQL must run as '{account.pw_name}', who cannot reach {program} or {folder}; "
        "move them, or run as an ordinary user"
    )
