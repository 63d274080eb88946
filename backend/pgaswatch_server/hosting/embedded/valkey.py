"""The broker: Valkey, or Redis where that is what the system has."""

import secrets

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.programs import find_program
from pgaswatch_server.hosting.embedded.folder import DataFolder, write_private
from pgaswatch_server.hosting.embedded.ports import LOOPBACK, free_port
from pgaswatch_server.hosting.embedded.supervisor import Part


def broker_part(folder: DataFolder) -> tuple[Part, str]:
    """The server and its URL. It saves nothing, since PostgreSQL holds the queue."""
    server = find_program("valkey-server", "redis-server")
    if server is None:
        raise PgaswatchError("neither Valkey nor Redis is installed; run `make install`")
    port, password = free_port(), secrets.token_hex(24)
    config = folder.path / "broker.conf"
    write_private(config, f'bind {LOOPBACK}\nport {port}\nrequirepass {password}\nsave ""\n')
    # Valkey exits when the locale in the environment is not installed.
    part = Part("broker", [server, config], {"LC_ALL": "C"}, serves_the_others=True)
    return part, f"redis://:{password}@{LOOPBACK}:{port}/0"
