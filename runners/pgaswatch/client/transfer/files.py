"""Finds and opens what `import` is given."""

import gzip
import math
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from pgaswatch.client.importing.formats import Reader, read_source, readers_of
from pgaswatch.client.importing.readers import asv
from pgaswatch.client.importing.readings import Reading
from pgaswatch.client.importing.source import Hints, NoResultError, Source
from pgaswatch.client.importing.warnings import Warnings
from pgaswatch.errors import InputError
from pgaswatch.system.text.decoding import MARK_UNDECODED, Encoding, encoding_of, printable
from pgaswatch.system.text.progress import log
from pgaswatch.system.text.progress_bar import progress_bar

_BLOCK = 2**20
_LONGEST_LINE = 256 * 2**20
# Results shrink about 20 times.
_MOST_UNPACKED, _MOST_GROWTH = 256 * 2**20, 200
_GZIP = b"\x1f\x8b"
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip file; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook; save the sheet as CSV",
    b"PAR1": "Parquet; export as JSON Lines or CSV to import it again",
}


@dataclass(frozen=True)
class _Blocks:
    """A text file in blocks of whole lines, with any line ends."""

    name: str
    path: Path
    encoding: str

    def __iter__(self) -> Iterator[str]:
        try:
            with self.path.open(encoding=self.encoding, errors=MARK_UNDECODED) as file:
                while block := file.read(_BLOCK):
                    if len(rest := file.readline(_LONGEST_LINE)) == _LONGEST_LINE:
                        limit = f"{_LONGEST_LINE >> 20} MiB"
                        raise InputError(f"{self.name}: a line is longer than the limit of {limit}")
                    yield (block + rest).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise InputError(f"--encoding {self.encoding}: {error}") from None


def read_file(file: str, hints: Hints) -> tuple[Source, list[Reading]]:
    """All of a small file at once."""
    with _opened(file, hints) as (text, encoding, _):
        source = Source(file, text, hints, encoding=encoding)
        return source, read_source(source)


def visit_files(path: str, hints: Hints, visit: Callable[[Source, list[Reader]], None]) -> None:
    """A file, `-` for standard input, or each file in a folder. Logs their warnings."""
    warnings, files, is_any_read = Warnings(), _files_in(path), False
    try:
        with progress_bar(f"reading {path}", len(files)) as bar:
            for done, file in enumerate(files):
                bar.move_to(done)
                try:
                    with _opened(file, hints) as (text, encoding, size):
                        on_read = bar.follower(done, size)
                        source = Source(file, text, hints, warnings, on_read, encoding)
                        if (readers := readers_of(source)) or file == path:
                            visit(source, readers)
                            is_any_read = True
                        else:
                            source.warn(None, "not in a format that pgaswatch reads; left out")
                except NoResultError as error:
                    # A folder of job logs has some of jobs that failed.
                    if file == path:
                        raise
                    warnings.add(file, f"{error.cause}; left out")
    finally:
        # They often explain an error too.
        for warning in warnings.lines():
            log(printable(warning))
    if not is_any_read:
        raise InputError(f"{path}: the folder has no file in a format that pgaswatch reads")


def _files_in(path: str) -> list[str]:
    folder = Path(path)
    if path == "-" or not folder.is_dir():
        return [path]
    return [
        str(file)
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and file.name not in asv.DESCRIPTIONS
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]


@contextmanager
def _opened(file: str, hints: Hints) -> Iterator[tuple[str | _Blocks, Encoding, int]]:
    """The text, its encoding, and its size in bytes."""
    with ExitStack() as copies:
        try:
            path = _plain_file(file, copies)
            _require_text(file, path)
            encoding = Encoding(hints.encoding or encoding_of(_sample(path)), bool(hints.encoding))
            text, size = _Blocks(file, path, encoding.name), path.stat().st_size
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"{file}: the gzip file is cut off or damaged ({error})") from None
        except OSError as error:
            raise InputError(f"{file}: {error.strerror}") from None
        yield (text if size > _BLOCK else "".join(text)), encoding, size


def _plain_file(file: str, copies: ExitStack) -> Path:
    """Readers go through a file several times, so a pipe is copied and a gzip file unpacked."""

    def copy(content: IO[bytes] | gzip.GzipFile, most: float = math.inf) -> Path:
        target = Path(copies.enter_context(TemporaryDirectory(prefix="pgaswatch-")), "content")
        with target.open("wb") as output:
            while block := content.read(_BLOCK):
                if output.tell() > most:
                    raise InputError(
                        f"{file}: it unpacks to over {_MOST_UNPACKED >> 20} MiB and {_MOST_GROWTH} "
                        "times its size, which is the limit; unpack it yourself"
                    )
                output.write(block)
        return target

    path = copy(sys.stdin.buffer) if file == "-" else Path(file)
    if not path.is_file():
        with path.open("rb") as pipe:
            path = copy(pipe)
    with path.open("rb") as raw:
        if raw.read(len(_GZIP)) != _GZIP:
            return path
    with gzip.GzipFile(path) as unpacked:
        return copy(unpacked, max(_MOST_UNPACKED, _MOST_GROWTH * path.stat().st_size))


def _require_text(file: str, path: Path) -> None:
    with path.open("rb") as raw:
        start = raw.read(4)
    if what := next((what for key, what in _NOT_TEXT.items() if start.startswith(key)), None):
        raise NoResultError(f"{file}: this is {what}", f"this is {what}")


def _sample(path: Path) -> bytes:
    """A file may not fit in memory, and its ASCII is alike in all encodings."""
    with path.open("rb") as raw:
        blocks = iter(lambda: raw.read(_BLOCK) + raw.readline(_BLOCK), b"")
        return next((block for block in blocks if not block.isascii()), b"")
