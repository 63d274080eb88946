"""Refuses a body that is too large before it fills the memory."""

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 64 * 2**20


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def counted_receive() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            announced = int(Headers(scope=scope).get("content-length", 0))
            if max(received, announced) > MAX_BODY_BYTES:
                raise HTTPException(413, f"body: over the limit of {MAX_BODY_BYTES >> 20} MiB")
            return message

        await self.app(scope, counted_receive if scope["type"] == "http" else receive, send)
