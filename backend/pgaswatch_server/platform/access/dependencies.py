"""Identifies the caller of a request."""

from base64 import b64decode
from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from sqlalchemy.orm import Session

from pgaswatch_server.platform.access.cookies import SIGN_IN, require_own_page
from pgaswatch_server.platform.access.identity import caller_of_cookie, caller_of_token
from pgaswatch_server.platform.access.roles import Caller
from pgaswatch_server.platform.access.tokens import find_token
from pgaswatch_server.platform.core.errors import UnauthorisedError
from pgaswatch_server.platform.web.dependencies import Database


def identify(session: Session, request: Request) -> Caller:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return caller_of_token(find_token(session, credentials.strip()))
    if cookie := SIGN_IN.read(request):
        if request.method != "GET":
            require_own_page(request)
        return caller_of_cookie(session, cookie)
    # For feed readers. Browsers resend Basic credentials for any site, so they allow no write.
    if scheme.lower() == "basic" and request.method == "GET":
        with suppress(ValueError):
            password = b64decode(credentials).decode().partition(":")[2]
            return caller_of_token(find_token(session, password))
    return Caller()


def _caller(
    session: Database,
    request: Request,
    _for_the_schema: Annotated[object, Depends(HTTPBearer(auto_error=False))],
) -> Caller:
    return identify(session, request)


CurrentCaller = Annotated[Caller, Depends(_caller)]


async def _actor(caller: CurrentCaller) -> str:
    if caller.name is None:
        raise UnauthorisedError("Authorization", caller.anonymous_reason)
    return caller.name


# The name of the token or person that makes the request.
Actor = Annotated[str, Depends(_actor)]
