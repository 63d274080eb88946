"""Keeps text that was decoded wrongly out of results, where it would start a new series."""

from collections.abc import Iterable, Iterator

from pgaswatch.client.importing.readings import ORIGIN_TEXTS, Reading
from pgaswatch.client.importing.source import ReadingError, Source

_ADVICE = "name the file's encoding with --encoding"


def refuse_garbled(source: Source, readings: Iterable[Reading]) -> Iterator[Reading]:
    """A log's other lines may hold any bytes."""
    encoding, lines = source.encoding, _garbled_lines(source)
    if not (lines or encoding.is_guess):
        yield from readings
        return
    cause = "mixes UTF-8 with other bytes" if encoding.is_guess else f"is not {encoding.name}"
    if lines:
        source.warn(min(lines), f"the text {cause}, first on this line")
    try:
        for reading in readings:
            # A name or a unit may come from a heading.
            names = (getattr(reading.origin, name) or "" for name in ORIGIN_TEXTS)
            text = " ".join([reading.template.json, *names])
            if reading.line in lines or encoding.has_garbled(text):
                raise source.fault(reading.line, text)
            if encoding.is_guess and not text.isascii():
                source.warn_once(None, f"read as Windows-1252; if it is not, {_ADVICE}")
            yield reading
    except ReadingError as error:
        # A reader may stumble over such text first, and blame the unit or the number.
        if error.line in lines or encoding.has_garbled(error.cause):
            raise source.fault(error.line, f"the text {cause}; mend it, or {_ADVICE}") from None
        raise


def _garbled_lines(source: Source) -> set[int]:
    has_garbled = source.encoding.has_garbled
    return {
        number
        for first, block in source.numbered_blocks()
        if has_garbled(block)
        for number, line in enumerate(block.split("\n"), first)
        if has_garbled(line)
    }
