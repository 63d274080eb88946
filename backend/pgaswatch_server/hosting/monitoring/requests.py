"""Times every request, and logs each write and each server error."""

import logging
import time
from http import HTTPMethod

from prometheus_client import Histogram
from starlette.types import Message, Receive, Scope, Send

from pgaswatch_server.platform.web.middleware import HttpMiddleware

logger = logging.getLogger(__name__)


_REQUESTS = Histogram(
    "pgaswatch_request_seconds", "Time until the response starts.", ["method", "route", "status"]
)


# An idle agent makes these requests every minute, so they are not logged.
_ROUTINE = ("lease_job", "reserve_commits", "report_on_job")


class ObserveRequests(HttpMiddleware):
    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        def observe(status: int) -> None:
            seconds = time.perf_counter() - started
            # Label by route name, since paths would make the number of labels unbounded.
            route = getattr(scope.get("route"), "name", "none")
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
            _REQUESTS.labels(method, route, status).observe(seconds)
            if status >= 500 or (method != "GET" and (status >= 400 or route not in _ROUTINE)):
                facts = {"method": method, "path": scope["path"], "status": status}
                logger.info("request", extra={**facts, "seconds": round(seconds, 4)})

        async def observed_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                observe(message["status"])
            await send(message)

        try:
            await self.app(scope, receive, observed_send)
        except Exception:
            observe(500)
            raise
