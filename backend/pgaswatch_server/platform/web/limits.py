"""Refuses what is too large or too frequent, before it costs memory or a query."""

import math
import time
import zlib

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pgaswatch_server.platform.web.middleware import HttpMiddleware
from pgaswatch_server.platform.web.problems import problem

MAX_BODY_BYTES = 64 * 2**20
MAX_RECORDS_BYTES = 2**30
_MAX_ANONYMOUS_BODY_BYTES = 2**20
_GZIP = 16 + zlib.MAX_WBITS


class BodyLimit(HttpMiddleware):
    """It also unpacks a gzipped body."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        encoding = headers.get("content-encoding", "identity").lower()
        unpacker, sent, unpacked = zlib.decompressobj(_GZIP), 0, 0
        state = scope.setdefault("state", {})

        async def counted_receive() -> Message:
            nonlocal sent, unpacked
            message, limit = await receive(), state.get("body_limit", MAX_BODY_BYTES)
            sent += len(body := message.get("body", b""))
            if encoding == "gzip" and message["type"] == "http.request":
                try:
                    message["body"] = unpacker.decompress(body, limit + 1 - unpacked)
                except zlib.error:
                    raise HTTPException(400, "body: not valid gzip") from None
                unpacked += len(message["body"])
            elif encoding != "identity" and body:
                raise HTTPException(415, "Content-Encoding: must be gzip, or left out")
            size = max(sent, unpacked, int(headers.get("content-length", 0)))
            if size > limit:
                raise HTTPException(413, f"body: over the limit of {limit >> 20:,} MiB")
            has_credentials = "authorization" in headers or "cookie" in headers
            if size > _MAX_ANONYMOUS_BODY_BYTES and not has_credentials:
                raise HTTPException(401, "Authorization: this needs a token")
            return message

        await self.app(scope, counted_receive, send)


class RateLimit(HttpMiddleware):
    def __init__(self, app: ASGIApp, requests_a_minute: int) -> None:
        super().__init__(app)
        self._limit = RateLimitItemPerMinute(requests_a_minute)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        client_ip = (scope.get("client") or [""])[0]
        if self._limiter.hit(self._limit, client_ip):
            await self.app(scope, receive, send)
            return
        seconds = self._limiter.get_window_stats(self._limit, client_ip).reset_time - time.time()
        cause = f"over the limit of {self._limit.amount:,} requests a minute from one IP address"
        refusal = problem(429, cause, {"Retry-After": str(max(math.ceil(seconds), 1))})
        await refusal(scope, receive, send)
