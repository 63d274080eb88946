from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from pgaswatch_server.access.service import is_valid_token
from pgaswatch_server.refusals import UnauthorisedError
from pgaswatch_server.web.dependencies import Database

Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _require_token(session: Database, credentials: Credentials) -> None:
    if credentials is None:
        raise UnauthorisedError("Authorization", "a write needs the header 'Bearer TOKEN'")
    if not is_valid_token(session, credentials.credentials):
        raise UnauthorisedError("Authorization", "this server does not know that token")


NEEDS_TOKEN = [Depends(_require_token)]
