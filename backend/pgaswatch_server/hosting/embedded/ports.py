"""Ports on loopback, the only interface that the embedded service listens on."""

import errno
import socket

from pgaswatch.errors import PgaswatchError

LOOPBACK = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        port: int = probe.getsockname()[1]
    return port


def require_free(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise PgaswatchError(f"port {port} {cause}; choose another with --port") from None
