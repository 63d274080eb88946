"""OpenID Connect's authorization code flow, with PKCE. Its result is a verified email address."""

import secrets
import ssl
from dataclasses import dataclass
from typing import Any

import httpx
from authlib.oauth2.auth import ClientAuth
from authlib.oauth2.rfc6749.parameters import prepare_grant_uri, prepare_token_request
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from authlib.oidc.core import CodeIDToken
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet
from pydantic import BaseModel, TypeAdapter

from pgaswatch_server.platform.accounts.schemas import EmailOrDomain
from pgaswatch_server.platform.core.errors import UnauthorisedError, UpstreamError
from pgaswatch_server.platform.core.settings import Settings
from pgaswatch_server.platform.web.outbound import client_options

_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512"]
_CLOCK_SKEW_SECONDS = 60
_REQUEST_ERRORS = (httpx.HTTPError, httpx.InvalidURL, ValueError, TypeError)


class _Provider(BaseModel):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]


@dataclass(frozen=True)
class Attempt:
    """One browser's sign-in.

    Only that browser's cookie holds the PKCE verifier. The state and the nonce are hashes of the
    verifier, so the server stores nothing until the sign-in succeeds.
    """

    settings: Settings
    callback: str
    verifier: str

    @property
    def state(self) -> str:
        return create_s256_code_challenge(f"state {self.verifier}")

    @property
    def nonce(self) -> str:
        return create_s256_code_challenge(f"nonce {self.verifier}")

    def authorization_url(self) -> str:
        return prepare_grant_uri(
            self._discover().authorization_endpoint,
            self.settings.oidc_client_id,
            "code",
            self.callback,
            "openid email",
            self.state,
            nonce=self.nonce,
            code_challenge=create_s256_code_challenge(self.verifier),
            code_challenge_method="S256",
        )

    def verified_email(self, code: str, state: str) -> str:
        if not (
            self.verifier.isascii() and secrets.compare_digest(state.encode(), self.state.encode())
        ):
            raise UnauthorisedError("state", "this browser did not start that sign-in; try again")
        provider = self._discover()
        tokens = self._fetch_tokens(provider, code)
        claims = self._validated_claims(provider, str(tokens.get("id_token")))
        # Okta's ID token has the address, but only its userinfo says whether that is verified.
        if not {"email", "email_verified"} <= claims.keys() and provider.userinfo_endpoint:
            bearer = {"Authorization": f"Bearer {tokens.get('access_token')}"}
            userinfo = _get_json(provider.userinfo_endpoint, bearer)
            # Whole, so that one address is never paired with another's verification.
            says_more = "email" in userinfo and (
                "email_verified" in userinfo or "email" not in claims
            )
            claims = userinfo if says_more and userinfo.get("sub") == claims["sub"] else claims
        # Some providers let anyone type any email address into a profile.
        if "email_verified" not in claims and not self.settings.oidc_trust_emails:
            raise UnauthorisedError(
                "email",
                "the provider does not say whether it verified this email address; "
                "the operator can trust its addresses with PGASWATCH_OIDC_TRUST_EMAILS",
            )
        if claims.get("email_verified", True) not in (True, "true"):
            raise UnauthorisedError("email", "the provider has not verified this email address")
        try:
            return TypeAdapter(EmailOrDomain).validate_python(claims.get("email"))
        except ValueError:
            raise UnauthorisedError("email", "the provider sent no valid email address") from None

    def _discover(self) -> _Provider:
        issuer = (self.settings.oidc_issuer or "").rstrip("/")
        try:
            provider = _Provider(**_get_json(f"{issuer}/.well-known/openid-configuration"))
        except ValueError:
            raise UpstreamError("provider", f"{issuer} is not an OpenID Connect issuer") from None
        if provider.issuer.rstrip("/") != issuer:
            raise UpstreamError("provider", f"{issuer} reports another issuer, {provider.issuer}")
        return provider

    def _fetch_tokens(self, provider: _Provider, code: str) -> dict[str, Any]:
        url = provider.token_endpoint
        takes_basic = "client_secret_basic" in provider.token_endpoint_auth_methods_supported
        method = "client_secret_basic" if takes_basic else "client_secret_post"
        client = ClientAuth(self.settings.oidc_client_id, self.settings.oidc_client_secret, method)
        form = prepare_token_request(
            "authorization_code", redirect_uri=self.callback, code=code, code_verifier=self.verifier
        )
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept": "application/json",
        }
        url, signed, form = client.prepare("POST", url, headers, form)
        try:
            tokens = dict(httpx.post(url, content=form, headers=signed, **_options(url)).json())
        except _REQUEST_ERRORS as error:
            raise UpstreamError("provider", f"{url} gave no usable answer ({error})") from None
        if "error" in tokens:
            raise UpstreamError("provider", f"{url} refused: {tokens['error']!r}")
        return tokens

    def _validated_claims(self, provider: _Provider, id_token: str) -> dict[str, Any]:
        keys: Any = _get_json(provider.jwks_uri)
        client_id = self.settings.oidc_client_id
        try:
            token = jwt.decode(id_token, KeySet.import_key_set(keys), _ALGORITHMS)
            claims = CodeIDToken(
                token.claims,
                token.header,
                options={
                    "iss": {"essential": True, "value": provider.issuer},
                    "aud": {"essential": True, "value": client_id},
                    "sub": {"essential": True},
                    "exp": {"essential": True},
                },
                params={"client_id": client_id, "nonce": self.nonce},
            )
            claims.validate(leeway=_CLOCK_SKEW_SECONDS)
        except (JoseError, ValueError, KeyError) as error:
            raise UnauthorisedError("id_token", f"is not valid ({error})") from None
        return claims


def _options(url: str) -> dict[str, Any]:
    """A site's provider often has a certificate that only the system trusts."""
    return {**client_options(url), "verify": ssl.create_default_context()}


def _get_json(url: str, headers: dict[str, str] | None = None) -> dict[str, Any]:
    try:
        response = httpx.get(url, headers=headers, **_options(url))
        return dict(response.raise_for_status().json())
    except _REQUEST_ERRORS as error:
        raise UpstreamError("provider", f"{url} gave no usable answer ({error})") from None
