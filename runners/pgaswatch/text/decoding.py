"""Text as editors, shells and spreadsheets really save it."""

import re

from bs4.dammit import UnicodeDammit

from pgaswatch.errors import InputError


def _decoded(content: bytes) -> UnicodeDammit:
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])


def encoding_of(sample: bytes) -> str:
    """UTF-8, UTF-16, or the Windows-1252 in which Excel saves CSV."""
    return _decoded(sample).original_encoding or "utf-8"


def decode_text(content: bytes, name: str) -> str:
    """UTF-8 or UTF-16, with any line ends."""
    decoded = _decoded(content)
    text = re.sub(r"\r\n?", "\n", decoded.unicode_markup or "")
    if content and not str(decoded.original_encoding).startswith("utf"):
        line = re.split(r"[^\0-\x7f]", text, maxsplit=1)[0].count("\n") + 1
        raise InputError(f"{name}, line {line}: not UTF-8 text; save the file as UTF-8")
    return text


def printable(text: str) -> str:
    """A compiler's colours would garble a terminal, and XML cannot hold them at all."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
