"""Text as editors and shells really save it: with byte-order marks and any line ends."""

import codecs

from pgaswatch.errors import InputError


def decode_text(content: bytes, name: str, *, fallback: str | None = None) -> str:
    """`fallback` is the encoding of a file that is not UTF-8, where a guess does no harm."""
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        if fallback and not is_utf16:
            return decode_text(content.decode(fallback, errors="replace").encode(), name)
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}, line {line}: not UTF-8 text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """A compiler's colours would garble a terminal, and XML cannot hold them at all."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
