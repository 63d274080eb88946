"""The base classes of notification channels."""

from abc import ABC, abstractmethod
from typing import ClassVar
from urllib.parse import urlsplit

import httpx
from pydantic import HttpUrl

from pgaswatch_server.alerts.notifications.notices import Notice, UndeliveredError
from pgaswatch_server.platform.core.settings import EnvironmentSettings
from pgaswatch_server.platform.web.outbound import client_options


class Channel(ABC):
    """One kind of destination."""

    settings: ClassVar[type[EnvironmentSettings]] = EnvironmentSettings
    """Its environment variables, which the server validates when it starts."""

    @abstractmethod
    def validate_target(self, target: str) -> str:
        """Returns the target to store, or raises ValueError with the cause."""

    @abstractmethod
    def send(self, notice: Notice) -> None:
        """Raises UndeliveredError, OSError or UnicodeError to have the notice retried."""

    def unavailable_reason(self) -> str | None:
        """Why this server cannot use the channel, if it cannot."""
        return None

    def is_same_target(self, one: str, other: str) -> bool:
        return one == other

    def displayed_target(self, target: str) -> str:
        return target

    def new_secret(self) -> str | None:
        """Stored with a new destination, and shown to the admin once."""
        return None


class HttpChannel(Channel):
    """A channel that posts JSON to a URL."""

    def validate_target(self, target: str) -> str:
        try:
            return str(HttpUrl(target))
        except ValueError:
            raise ValueError("must be a URL that starts with http:// or https://") from None

    def displayed_target(self, target: str) -> str:
        """Only the host, because the path may be a secret."""
        return urlsplit(target).hostname or ""

    def post(self, url: str, body: str, headers: dict[str, str] | None = None) -> None:
        """Does not read the response body, which could be of any size."""
        headers = {**(headers or {}), "Content-Type": "application/json"}
        try:
            with (
                httpx.Client(**client_options(url)) as client,
                client.stream("POST", url, content=body, headers=headers) as response,
            ):
                response.raise_for_status()
        except httpx.HTTPStatusError as error:
            raise UndeliveredError(f"it answered {error.response.status_code}") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UndeliveredError(str(error)) from None
