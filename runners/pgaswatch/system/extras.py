"""Names the extra to install when an optional package is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from pgaswatch.errors import PgaswatchError


@contextmanager
def requiring_extra(extra: str, purpose: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise PgaswatchError(
            f"{purpose} needs {error.name}: pip install 'pgaswatch[{extra}]'"
        ) from None
