"""What the API and the workers read from the environment. docs/operations.md lists it."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from pgaswatch.errors import InputError

_DATABASE_URL = "PGASWATCH_DATABASE_URL"
_BROKER_URL = "PGASWATCH_BROKER_URL"
_PUBLIC_URL = "PGASWATCH_PUBLIC_URL"
_REQUESTS_A_MINUTE = 60_000


@dataclass(frozen=True)
class OpenId:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)


@dataclass(frozen=True)
class Mail:
    url: str = field(repr=False)
    sender: str


@dataclass(frozen=True)
class Settings:
    database_url: str
    broker_url: str
    public_url: str = "http://127.0.0.1:8742"
    """Where browsers reach the dashboard."""
    openid: OpenId | None = None
    mail: Mail | None = None
    requests_a_minute: int = _REQUESTS_A_MINUTE

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls.around(required(_DATABASE_URL), required(_BROKER_URL), cls.public_url)

    @classmethod
    def around(cls, database_url: str, broker_url: str, own_url: str) -> "Settings":
        """Takes only what is optional from the environment."""
        openid = mail = None
        if issuer := _url("PGASWATCH_OIDC_ISSUER", "http", "https"):
            client = required("PGASWATCH_OIDC_CLIENT_ID"), required("PGASWATCH_OIDC_CLIENT_SECRET")
            openid = OpenId(issuer, *client)
        if smtp := _url("PGASWATCH_SMTP_URL", "smtp", "smtps"):
            mail = Mail(smtp, required("PGASWATCH_MAIL_FROM"))
        public_url = (_url(_PUBLIC_URL, "http", "https") or own_url).rstrip("/")
        rate = _count("PGASWATCH_REQUESTS_A_MINUTE") or _REQUESTS_A_MINUTE
        return cls(database_url, broker_url, public_url, openid, mail, rate)

    def as_environment(self) -> dict[str, str]:
        """What a child process does not inherit."""
        return {
            _DATABASE_URL: self.database_url,
            _BROKER_URL: self.broker_url,
            _PUBLIC_URL: self.public_url,
        }


def required(name: str) -> str:
    if value := os.environ.get(name, "").strip():
        return value
    raise InputError(f"the environment variable {name} is not set")


def _url(name: str, *schemes: str) -> str | None:
    value = os.environ.get(name, "").strip()
    try:
        parts = urlsplit(value)
        is_usable = parts.scheme in schemes and parts.hostname and parts.port != 0
    except ValueError:
        is_usable = False
    if value and not is_usable:
        raise InputError(f"{name} must be {' or '.join(f'{it}://HOST[:PORT]' for it in schemes)}")
    return value or None


def _count(name: str) -> int | None:
    value = os.environ.get(name, "").strip()
    if value and not (value.isdecimal() and int(value) > 0):
        raise InputError(f"{name} must be a whole number above 0")
    return int(value) if value else None
