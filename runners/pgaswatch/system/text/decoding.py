"""Text as editors, shells and spreadsheets really save it."""

import codecs
import re
from collections.abc import Sequence
from typing import NamedTuple

from pgaswatch.errors import InputError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16")
# Excel saves CSV in it.
WINDOWS_1252 = "cp1252"
# Unlike U+FFFD, which an exported log may hold, this is no character of any text.
_UNDECODED = "\uffff"
MARK_UNDECODED = "pgaswatch-mark"
codecs.register_error(MARK_UNDECODED, lambda error: (_UNDECODED, error.end))


class Encoding(NamedTuple):
    name: str = "utf-8"
    is_given: bool = False

    @property
    def is_guess(self) -> bool:
        """Nearly any bytes are valid Windows-1252."""
        return self.name == WINDOWS_1252 and not self.is_given

    def has_garbled(self, text: str) -> bool:
        """Whether decoding lost a byte of `text`, or broke a UTF-8 character into its bytes."""
        if text.isascii():
            return False
        return _UNDECODED in text or (
            self.is_guess
            and not text.encode(self.name, "replace").decode("utf-8", "ignore").isascii()
        )


def encoding_of(content: bytes, among: Sequence[str] = (*_UNICODE, WINDOWS_1252)) -> str:
    # Here, since most commands need only `printable`.
    import chardet

    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=among,
        no_match_encoding=among[-1],
        compat_names=False,
    )
    return codecs.lookup(found["encoding"] or "utf-8").name


def decode_text(content: bytes, name: str) -> str:
    """UTF-8 or UTF-16, with any line ends."""
    text = content.decode(encoding_of(content, _UNICODE[::-1]), MARK_UNDECODED)
    text = re.sub(r"\r\n?", "\n", text)
    if _UNDECODED in text:
        line = text.partition(_UNDECODED)[0].count("\n") + 1
        raise InputError(f"{name}, line {line}: not UTF-8 text; save the file as UTF-8")
    return text


def printable(text: str) -> str:
    """A compiler's colours would garble a terminal, and XML cannot hold them at all."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
