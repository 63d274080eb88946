from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from pgaswatch_server.access.service import token_name
from pgaswatch_server.refusals import UnauthorisedError
from pgaswatch_server.web.dependencies import Database

Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _require_token(session: Database, credentials: Credentials) -> str:
    if credentials is None:
        raise UnauthorisedError("Authorization", "a write needs the header 'Bearer TOKEN'")
    name = token_name(session, credentials.credentials)
    if name is None:
        raise UnauthorisedError("Authorization", "this server does not know that token")
    return name


NEEDS_TOKEN = [Depends(_require_token)]
# The name of the token that makes the request.
Actor = Annotated[str, Depends(_require_token)]
