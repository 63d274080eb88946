"""Links that sign a browser in as the admin, for as long as this `pgaswatch up` runs."""

from html import escape
from pathlib import Path
from typing import TextIO

from pgaswatch_server.hosting.embedded.folder import DataFolder, write_private

_SECRET_FILE = "link-secret"


def new_link_secret(folder: DataFolder) -> str:
    (folder.path / _SECRET_FILE).unlink(missing_ok=True)
    return folder.secret(_SECRET_FILE)


def sign_in_page(folder: DataFolder, url: str, name: str = "sign-in") -> Path:
    """A file that leads to `url`. Unlike the link, its path may be logged or be an argument."""
    page, link = folder.path / f"{name}.html", escape(_link(folder, url))
    write_private(
        page,
        f'<!doctype html>\n<meta http-equiv="refresh" content="0; url={link}">\n'
        f'<title>pgaswatch</title>\n<a href="{link}">Open pgaswatch</a>\n',
    )
    return page


def link_to_print(folder: DataFolder, url: str, output: TextIO, name: str = "sign-in") -> str:
    """Only a terminal gets the secret. Any other output may be a log."""
    page = sign_in_page(folder, url, name)
    return _link(folder, url) if output.isatty() else page.as_uri()


def _link(folder: DataFolder, url: str) -> str:
    # A browser puts a fragment in no request and no referrer.
    return f"{url}#sign-in={folder.secret(_SECRET_FILE)}"
