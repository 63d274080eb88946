"""What the API's child process runs.

It imports the database's modules for its first valid run, so that no refusal waits for them.
"""

import fcntl
import gc
import os
import sys
from contextlib import suppress
from functools import cache
from threading import Timer
from typing import TYPE_CHECKING

from pgaswatch_server.platform.core.gc_tuning import tune_garbage_collector
from pgaswatch_server.platform.core.json_bodies import InvalidBodyError
from pgaswatch_server.results.ingest.uploads import Terms, Upload, read_upload

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from pgaswatch_server.platform.access.roles import Caller
    from pgaswatch_server.results.ingest.service import Accepted

_LONGEST_WAIT = "200ms"
# Freeing a run's objects takes some milliseconds, so the answer is sent first.
_FREED_AFTER_SECONDS = 0.001
_to_free: list[Upload] = []


def accept_in_child(
    database_url: str, caller: "Caller", body: bytes, terms: Terms
) -> "Accepted | None":
    """Refuses an invalid run itself. After any other error it returns None."""
    _set_up_process()
    try:
        _to_free.append(upload := read_upload(body))
        return _accept(database_url, caller, upload, terms)
    except InvalidBodyError:
        raise
    except Exception:
        return None
    finally:
        Timer(_FREED_AFTER_SECONDS, _free).start()


def _free() -> None:
    _to_free.clear()
    # Too few objects outlive a run for Python to collect by itself, but some are large.
    gc.collect(0)


def _accept(database_url: str, caller: "Caller", upload: Upload, terms: Terms) -> "Accepted":
    from sqlalchemy.orm import Session

    from pgaswatch_server.results.ingest.service import accept_run

    with Session(_prepared(database_url)) as session:
        return accept_run(session, caller, upload, terms)


@cache
def _set_up_process() -> None:
    # A lower priority than the API, and a higher one than the analysis.
    os.nice(5)
    if sys.platform == "linux":
        # Bodies arrive on standard input, whose pipe would pass them on 64 kB at a time.
        with suppress(OSError):
            fcntl.fcntl(0, fcntl.F_SETPIPE_SZ, 2**20)


@cache
def _prepared(database_url: str) -> "Engine":
    from pgaswatch_server.platform.core.database import connect

    tune_garbage_collector()
    # Every project's large runs come through here, so the caller does any long waiting.
    return connect(database_url, lock_timeout=_LONGEST_WAIT)
