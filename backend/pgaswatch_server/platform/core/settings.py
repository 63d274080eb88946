"""Settings from environment variables. docs/operations.md lists them."""

from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from pgaswatch.errors import InputError
from pgaswatch.system.text.validation import cause_of

_PREFIX = "PGASWATCH_"
_SHORTEST_ADMIN_TOKEN = 24
_Loaded = TypeVar("_Loaded", bound="EnvironmentSettings")


class EnvironmentSettings(BaseSettings):
    """The field `some_name` is read from the variable PGASWATCH_SOME_NAME."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, frozen=True)

    @classmethod
    def load(cls: type[_Loaded], **overrides: Any) -> _Loaded:
        """An error names the variable but never its value, which may be a secret."""
        try:
            return cls(**overrides)
        except ValidationError as error:
            first = error.errors()[0]
            field = str(first["loc"][0])
            if first["type"] == "missing":
                raise _not_set(field) from None
            raise InputError(f"{_variable(field)} {cause_of(first)}") from None

    @model_validator(mode="before")
    @classmethod
    def _blank_means_unset(cls, values: dict[str, str]) -> dict[str, str]:
        return {field: value.strip() for field, value in values.items() if value.strip()}

    def require(self, *fields: str) -> None:
        """For optional fields that another field makes necessary."""
        for field in fields:
            if not getattr(self, field):
                raise _not_set(field)


def _variable(field: str) -> str:
    return _PREFIX + field.upper()


def _not_set(field: str) -> InputError:
    return InputError(f"the environment variable {_variable(field)} is not set")


def url_with_scheme(*schemes: str) -> AfterValidator:
    """Unlike pydantic's URL types, this leaves the text as it was written."""

    def validate(url: str) -> str:
        try:
            parts = urlsplit(url)
            if parts.scheme in schemes and parts.hostname and parts.port != 0:
                return url
        except ValueError:
            pass
        raise ValueError("must be " + " or ".join(f"{scheme}://HOST[:PORT]" for scheme in schemes))

    return AfterValidator(validate)


def _positive_whole_number(value: object) -> object:
    if not (str(value).isdecimal() and int(str(value)) > 0):
        raise ValueError("must be a whole number above 0")
    return value


def _long_enough(token: str) -> str:
    if len(token) < _SHORTEST_ADMIN_TOKEN:
        raise ValueError(f"needs {_SHORTEST_ADMIN_TOKEN} characters or more")
    return token


_HttpUrl = Annotated[str, url_with_scheme("http", "https")]


class AdminSettings(EnvironmentSettings):
    admin_token: Annotated[str, AfterValidator(_long_enough)] = Field(repr=False)


class DatabaseSettings(EnvironmentSettings):
    database_url: str = Field(repr=False)


class Settings(DatabaseSettings):
    """For the API and the workers. A notification channel declares its own settings."""

    broker_url: str = Field(repr=False)
    public_url: Annotated[_HttpUrl, AfterValidator(lambda url: url.rstrip("/"))] = (
        "http://127.0.0.1:8742"
    )
    """Where browsers reach the dashboard."""
    requests_a_minute: Annotated[int, BeforeValidator(_positive_whole_number)] = 60_000
    oidc_issuer: _HttpUrl | None = None
    oidc_client_id: str = ""
    oidc_client_secret: str = Field(default="", repr=False)
    oidc_trust_emails: bool = False
    """For a provider that sends no `email_verified`."""
    data_folder: Path | None = None
    """Of `pgaswatch up`."""
    link_secret: str = Field(default="", repr=False)
    """Of the sign-in link that `pgaswatch up` prints."""

    def model_post_init(self, _: object, /) -> None:
        if self.oidc_issuer:
            self.require("oidc_client_id", "oidc_client_secret")


def child_environment(
    database_url: str, broker_url: str, own_url: str, data: Path, link_secret: str
) -> dict[str, str]:
    """The variables that `pgaswatch up` adds for its processes. Validates the others too."""
    settings = Settings.load(database_url=database_url, broker_url=broker_url)
    has_public_url = "public_url" in settings.model_fields_set
    return {
        _variable("database_url"): database_url,
        _variable("broker_url"): broker_url,
        _variable("data_folder"): str(data),
        _variable("link_secret"): link_secret,
        _variable("public_url"): settings.public_url if has_public_url else own_url,
    }
