"""Requests to a forge's REST API: paging, and which failures are worth another try."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

import httpx

from pgaswatch.errors import PgaswatchError
from pgaswatch.system.text.decoding import printable

# What GitHub asks for when a rate limit names no time.
_USUAL_PAUSE = 60.0
_LONGEST_PAUSE = 3_600.0
_MOST_PAGES = 200


class ForgeError(PgaswatchError):
    pass


class ForgeUnavailableError(ForgeError):
    """An outage or a rate limit. No request should follow for `seconds`."""

    def __init__(self, message: str, seconds: float = 0) -> None:
        super().__init__(message)
        self.seconds = seconds


class ForgeRefusedError(ForgeError):
    """Of this one request. Others may succeed."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Api:
    def __init__(self, url: str, token: str, headers: Mapping[str, str]) -> None:
        self._token, self._host = token, httpx.URL(url).host
        # It follows no redirect, so the token reaches only the host that was named.
        self._http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {token}", "User-Agent": "pgaswatch", **headers},
            timeout=httpx.Timeout(30, connect=10),
            # A site's proxy cannot reach this host's loopback.
            trust_env=self._host not in ("127.0.0.1", "localhost", "::1"),
        )

    def close(self) -> None:
        self._http.close()

    def get(self, route: str, **params: str | int) -> Any:
        return self._send("GET", route, params=params)[0]

    def find(self, route: str, **params: str | int) -> Any:
        """None if there is no such thing."""
        try:
            return self.get(route, **params)
        except ForgeRefusedError as error:
            if error.status != 404:
                raise
            return None

    def write(self, method: str, route: str, **body: str | int | None) -> Any:
        given = {name: value for name, value in body.items() if value is not None}
        return self._send(method, route, json=given)[0]

    def items(self, route: str, **params: str | int) -> Iterator[Any]:
        query = httpx.QueryParams(params)
        for _ in range(_MOST_PAGES):
            page, response = self._send("GET", route, params=query)
            yield from page or []
            if not (following := response.links.get("next")):
                return
            # Only its query: behind a proxy, a forge may not know its own host.
            query = query.merge(httpx.URL(following["url"]).params)
        raise ForgeError(f"{self._host} lists more than {_MOST_PAGES} pages for {route}")

    def _send(self, method: str, route: str, **parts: Any) -> tuple[Any, httpx.Response]:
        try:
            response = self._http.request(method, route, **parts)
        except (httpx.HTTPError, UnicodeError) as error:
            cause = self._safe(str(error) or type(error).__name__)
            raise ForgeUnavailableError(f"{self._host} does not answer ({cause})") from None
        try:
            document = response.json()
        except ValueError:
            if response.is_success:
                raise ForgeUnavailableError(f"{self._host} answered with no JSON") from None
            document = None
        if response.is_success:
            return document, response
        said = isinstance(document, dict) and (document.get("message") or document.get("error"))
        cause = self._safe(str(said or response.reason_phrase))
        if response.is_redirect:
            cause = "it has moved; give its present URL and name"
        message = f"{self._host} answered {response.status_code} to {method} {route}: {cause}"
        if (seconds := _pause_asked(response, cause)) is not None:
            raise ForgeUnavailableError(message, min(max(seconds, 0), _LONGEST_PAUSE))
        raise ForgeRefusedError(message, response.status_code)

    def _safe(self, text: str) -> str:
        return printable(text.replace(self._token, "REDACTED"))[:300]


def _pause_asked(response: httpx.Response, cause: str) -> float | None:
    """None unless the failure will pass by itself."""
    headers, status = response.headers, response.status_code
    wait = headers.get("Retry-After", "")
    is_used_up = headers.get("X-RateLimit-Remaining") == "0"
    is_limit = status == 429 or (status == 403 and (wait or is_used_up or "rate limit" in cause))
    if not (is_limit or response.is_server_error):
        return None
    if wait.isdecimal():
        return float(wait)
    if is_used_up and (reset := headers.get("X-RateLimit-Reset", "")).isdecimal():
        return float(reset) - time.time()
    return _USUAL_PAUSE if is_limit else 0
