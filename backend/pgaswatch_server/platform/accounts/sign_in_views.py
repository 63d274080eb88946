import secrets
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy.orm import Session

from pgaswatch_server.platform.access import identity
from pgaswatch_server.platform.access.cookies import OPENID_ATTEMPT, SIGN_IN, require_own_page
from pgaswatch_server.platform.access.dependencies import CurrentCaller
from pgaswatch_server.platform.access.guard import needs
from pgaswatch_server.platform.access.roles import Caller
from pgaswatch_server.platform.access.tokens import admin_token, digest_of, find_token
from pgaswatch_server.platform.accounts.openid import Attempt
from pgaswatch_server.platform.accounts.refusals import or_a_page_that_says_why
from pgaswatch_server.platform.accounts.schemas import SessionView, TokenSignIn
from pgaswatch_server.platform.accounts.service import grant_views
from pgaswatch_server.platform.core.errors import ForbiddenError, NotFoundError, UnauthorisedError
from pgaswatch_server.platform.web.dependencies import Database, settings_of

router = APIRouter(prefix="/session", tags=["sign-in"])
_OPEN = needs("nothing")


@router.get("", openapi_extra=_OPEN)
def get_session(session: Database, request: Request, caller: CurrentCaller) -> SessionView:
    """Who the token or the cookie stands for."""
    return _view(session, request, caller)


@router.post("", openapi_extra=_OPEN)
def sign_in(
    session: Database, request: Request, response: Response, given: TokenSignIn
) -> SessionView:
    """Sets a cookie that has the token's rights. A sign-in link's secret stands for the admin's."""
    require_own_page(request)
    secret, of_link = given.token.strip(), settings_of(request).link_secret
    is_link = of_link and secrets.compare_digest(digest_of(secret), digest_of(of_link))
    token = admin_token(session) if is_link else find_token(session, secret)
    caller = identity.caller_of_token(token)
    if caller.name is None:
        raise UnauthorisedError("token", caller.anonymous_reason)
    SIGN_IN.write(request, response, identity.start_sign_in(session, token=token))
    session.commit()
    return _view(session, request, caller)


@router.delete("", status_code=204, openapi_extra=_OPEN)
def sign_out(session: Database, request: Request, response: Response) -> None:
    identity.end_sign_in(session, SIGN_IN.read(request) or "")
    session.commit()
    SIGN_IN.write(request, response, "")


@router.get("/openid", status_code=303, response_class=RedirectResponse, openapi_extra=_OPEN)
def start_openid(
    request: Request,
    next: Annotated[str, Query(pattern=r"^/[!-~]*$", max_length=1_000)] = "/",
) -> Response:
    """Redirects the browser to the provider, and afterwards to the dashboard path `next`."""
    return or_a_page_that_says_why(request, lambda: _start(request, next))


def _start(request: Request, page: str) -> Response:
    attempt = _attempt(request, secrets.token_urlsafe(48))
    response = RedirectResponse(attempt.authorization_url(), 303)
    OPENID_ATTEMPT.write(request, response, f"{attempt.verifier}.{quote(page, safe='')}")
    return response


@router.get("/callback", status_code=303, response_class=RedirectResponse, openapi_extra=_OPEN)
def finish_openid(
    session: Database, request: Request, code: str = "", state: str = "", error: str = ""
) -> Response:
    """Where the provider sends the browser back to."""
    return or_a_page_that_says_why(request, lambda: _finish(session, request, code, state, error))


def _finish(session: Session, request: Request, code: str, state: str, error: str) -> Response:
    verifier, _, page = (OPENID_ATTEMPT.read(request) or "").partition(".")
    if error:
        raise UnauthorisedError("provider", f"did not sign you in: {error[:200]}")
    if not verifier:
        raise UnauthorisedError("Cookie", "this browser has no sign-in under way; try again")
    email = _attempt(request, verifier).verified_email(code, state)
    if not identity.caller_of_person(session, email).grants:
        raise ForbiddenError("email", f"{email} has no role here; ask an admin for one")

    # Appended to this server's own URL, `page` cannot redirect to another host.
    own = f"{settings_of(request).public_url}/{unquote(page).lstrip('/')}"
    response = RedirectResponse(own, 303)
    SIGN_IN.write(request, response, identity.start_sign_in(session, email=email))
    OPENID_ATTEMPT.write(request, response, "")
    session.commit()
    return response


def _attempt(request: Request, verifier: str) -> Attempt:
    settings = settings_of(request)
    if settings.oidc_issuer is None:
        raise NotFoundError(
            "provider", "this server has no OpenID Connect provider; see PGASWATCH_OIDC_ISSUER"
        )
    return Attempt(settings, f"{settings.public_url}/api/v1/session/callback", verifier)


def _view(session: Session, request: Request, caller: Caller) -> SessionView:
    has_openid = settings_of(request).oidc_issuer is not None
    return SessionView(name=caller.name, grants=grant_views(session, caller), openid=has_openid)
