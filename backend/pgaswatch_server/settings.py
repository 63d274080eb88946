"""Where the API and the workers find the database and the broker."""

import os
from dataclasses import dataclass

from pgaswatch.errors import InputError

_DATABASE_URL = "PGASWATCH_DATABASE_URL"
_BROKER_URL = "PGASWATCH_BROKER_URL"


@dataclass(frozen=True)
class Settings:
    database_url: str
    broker_url: str

    @classmethod
    def from_environment(cls) -> "Settings":
        try:
            return cls(os.environ[_DATABASE_URL], os.environ[_BROKER_URL])
        except KeyError as missing:
            raise InputError(f"the environment variable {missing} is not set") from None

    def as_environment(self) -> dict[str, str]:
        return {_DATABASE_URL: self.database_url, _BROKER_URL: self.broker_url}
