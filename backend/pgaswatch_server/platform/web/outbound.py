"""Requests that the service itself makes."""

from typing import Any

import httpx

TIMEOUT_SECONDS = 10


def client_options(url: str) -> dict[str, Any]:
    """Without redirects, a client reaches only the host that an admin named."""
    # A site's proxy cannot reach this host's loopback.
    is_local = httpx.URL(url).host in ("127.0.0.1", "localhost", "::1")
    return {"timeout": TIMEOUT_SECONDS, "trust_env": not is_local, "follow_redirects": False}
