"""Requests that the service itself makes."""

import httpx

TIMEOUT_SECONDS = 10


def client_for(url: str) -> httpx.Client:
    """It follows no redirect, so it reaches only the host that an admin named."""
    # A site's proxy cannot reach this host's loopback.
    is_local = httpx.URL(url).host in ("127.0.0.1", "localhost", "::1")
    return httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=not is_local)
