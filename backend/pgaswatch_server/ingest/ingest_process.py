"""Stores large runs in a child process, so that they do not hold the GIL and delay the API."""

import gc
import os
from functools import cache

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process
from sqlalchemy import Engine, func, select
from sqlalchemy.orm import Session

from pgaswatch.documents import Run
from pgaswatch_server.access.roles import Caller
from pgaswatch_server.core.database import connect
from pgaswatch_server.core.gc_tuning import tune_garbage_collector
from pgaswatch_server.ingest.service import Accepted, accept_run

# A smaller run is stored too quickly to delay other requests.
_SMALLEST_BODY_BYTES = 100_000
_LONGEST_WAIT = "200ms"


class IngestProcess:
    def __init__(self, database_url: str) -> None:
        self._database_url, self._turns = database_url, CapacityLimiter(1)

    async def try_to_accept(
        self, caller: Caller, body: bytes, any_direction: bool
    ) -> Accepted | None:
        """None means that the caller must store the run, which also reproduces any error."""
        if len(body) < _SMALLEST_BODY_BYTES:
            return None
        try:
            return await to_process.run_sync(
                _accept, self._database_url, caller, body, any_direction, limiter=self._turns
            )
        except BrokenWorkerProcess:
            return None


def _accept(database_url: str, caller: Caller, body: bytes, any_direction: bool) -> Accepted | None:
    try:
        with Session(_prepared(database_url)) as session:
            # Every project's large runs come through here, so the caller does any long waiting.
            session.execute(select(func.set_config("lock_timeout", _LONGEST_WAIT, True)))
            return accept_run(session, caller, Run.model_validate_json(body), any_direction)
    except Exception:
        return None
    finally:
        # Too few objects outlive a run for Python to collect by itself, but some are large.
        gc.collect(0)


@cache
def _prepared(database_url: str) -> Engine:
    # A lower priority than the API, and a higher one than the analysis.
    os.nice(5)
    tune_garbage_collector()
    return connect(database_url)
