"""Cookies that scripts cannot read and other sites cannot use."""

from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from fastapi import Request, Response

from pgaswatch_server.access.identity import SIGNED_IN_FOR
from pgaswatch_server.refusals import ForbiddenError
from pgaswatch_server.web.dependencies import settings_of


@dataclass(frozen=True)
class Cookie:
    name: str
    lifetime: timedelta

    def read(self, request: Request) -> str | None:
        return request.cookies.get(self._full_name(request))

    def write(self, request: Request, response: Response, value: str) -> None:
        """An empty value removes it."""
        response.set_cookie(
            self._full_name(request),
            value,
            max_age=int(self.lifetime.total_seconds()) if value else 0,
            secure=_is_secure(request),
            httponly=True,
            samesite="lax",
        )

    def _full_name(self, request: Request) -> str:
        # With the prefix, a browser lets no other host of the same domain set it.
        return f"__Host-{self.name}" if _is_secure(request) else self.name


SIGN_IN = Cookie("pgaswatch", SIGNED_IN_FOR)
OPENID_ATTEMPT = Cookie("pgaswatch-openid", timedelta(minutes=10))


def _is_secure(request: Request) -> bool:
    return request.scope["scheme"] == "https" or settings_of(request).public_url.startswith("https")


def require_own_page(request: Request) -> None:
    """SameSite is not enough: it counts a lab's other hosts, and other ports, as the same site."""
    if site := request.headers.get("Sec-Fetch-Site"):
        is_own = site == "same-origin"
    elif origin := request.headers.get("Origin"):
        own_hosts = (request.headers.get("Host"), urlsplit(settings_of(request).public_url).netloc)
        is_own = origin.partition("://")[2] in own_hosts
    else:
        # Every browser sends one of the two with a write.
        is_own = True
    if not is_own:
        raise ForbiddenError("Origin", "a browser may write only from this server's own pages")
