"""Cookies that scripts cannot read and other sites cannot use."""

from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from fastapi import Request, Response

from pgaswatch_server.platform.access.identity import SIGNED_IN_FOR
from pgaswatch_server.platform.core.errors import ForbiddenError
from pgaswatch_server.platform.web.dependencies import settings_of


@dataclass(frozen=True)
class Cookie:
    name: str
    lifetime: timedelta

    def read(self, request: Request) -> str | None:
        return request.cookies.get(self._full_name(request))

    def write(self, request: Request, response: Response, value: str) -> None:
        """An empty value removes the cookie."""
        response.set_cookie(
            self._full_name(request),
            value,
            max_age=int(self.lifetime.total_seconds()) if value else 0,
            secure=_is_secure(request),
            httponly=True,
            samesite="lax",
        )

    def _full_name(self, request: Request) -> str:
        # The prefix stops other hosts of the same domain from setting the cookie.
        return f"__Host-{self.name}" if _is_secure(request) else self.name


SIGN_IN = Cookie("pgaswatch", SIGNED_IN_FOR)
OPENID_ATTEMPT = Cookie("pgaswatch-openid", timedelta(minutes=10))


def _is_secure(request: Request) -> bool:
    return request.scope["scheme"] == "https" or settings_of(request).public_url.startswith("https")


def require_own_page(request: Request) -> None:
    """Prevents CSRF. SameSite alone trusts other ports and other hosts of the same domain."""
    if site := request.headers.get("Sec-Fetch-Site"):
        is_own = site == "same-origin"
    elif origin := request.headers.get("Origin"):
        own_hosts = (request.headers.get("Host"), urlsplit(settings_of(request).public_url).netloc)
        is_own = origin.partition("://")[2] in own_hosts
    else:
        # A browser sends one of the two headers with every write, so this is not a browser.
        is_own = True
    if not is_own:
        raise ForbiddenError("Origin", "a browser may write only from this server's own pages")
