"""Stores large runs in a child process, so that they do not hold the GIL and delay the API."""

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

from pgaswatch_server.platform.access.roles import Caller
from pgaswatch_server.results.ingest.child import accept_in_child
from pgaswatch_server.results.ingest.service import Accepted
from pgaswatch_server.results.ingest.uploads import Terms

# A smaller run is stored too quickly to delay other requests.
_SMALLEST_BODY_BYTES = 100_000


class IngestProcess:
    def __init__(self, database_url: str) -> None:
        self._database_url, self._turns = database_url, CapacityLimiter(1)

    async def try_to_accept(self, caller: Caller, body: bytes, terms: Terms) -> Accepted | None:
        """None means that the caller must store the run, which also reproduces any error."""
        if len(body) < _SMALLEST_BODY_BYTES:
            return None
        arguments = self._database_url, caller, body, terms
        try:
            return await to_process.run_sync(accept_in_child, *arguments, limiter=self._turns)
        except BrokenWorkerProcess:
            return None
