"""Gives git a URL's password through the environment, since anyone can read a command line."""

import os
from urllib.parse import unquote, urlsplit

_HELPER = '!f() { printf "%s\\n" "username=$PGASWATCH_GIT_USER" "password=$PGASWATCH_GIT_KEY"; }; f'


def without_credentials(repository: str) -> tuple[str, dict[str, str]]:
    """The URL to fetch from, and the variables with which git signs in to that host alone."""
    if not repository.startswith(("http://", "https://")):
        return repository, {}
    url = urlsplit(repository)
    if url.username is None:
        return repository, {}
    host = url.netloc.rpartition("@")[2]
    section = f"credential.{url.scheme}://{host}"
    # Without a password, the user's own helpers are asked first. With one, they must not store it.
    settings = [
        os.environ.get("GIT_CONFIG_PARAMETERS"),
        f"'{section}.helper='" if url.password else None,
        f"'{section}.helper={_HELPER}'",
    ]
    return url._replace(netloc=host).geturl(), {
        "GIT_CONFIG_PARAMETERS": " ".join(filter(None, settings)),
        "PGASWATCH_GIT_USER": unquote(url.username),
        "PGASWATCH_GIT_KEY": unquote(url.password or ""),
    }
