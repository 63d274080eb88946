"""The authorization code flow, with PKCE. It learns one thing: a verified email address."""

import hashlib
import secrets
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import httpx
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet
from pydantic import BaseModel, TypeAdapter

from pgaswatch_server.access.schemas import AddressOrDomain
from pgaswatch_server.refusals import UnauthorisedError, UpstreamError
from pgaswatch_server.settings import OpenId
from pgaswatch_server.web.outbound import client_for

_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512"]
_CLOCK_SKEW_SECONDS = 60


class _Provider(BaseModel):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]


@dataclass(frozen=True)
class Attempt:
    """One browser's way to the provider and back. Only that browser's cookie has the verifier."""

    settings: OpenId
    callback: str
    verifier: str

    @property
    def state(self) -> str:
        return _hashed(f"state {self.verifier}")

    @property
    def nonce(self) -> str:
        return _hashed(f"nonce {self.verifier}")

    def address_at_provider(self) -> str:
        query = {
            "response_type": "code",
            "scope": "openid email",
            "client_id": self.settings.client_id,
            "redirect_uri": self.callback,
            "state": self.state,
            "nonce": self.nonce,
            "code_challenge": _hashed(self.verifier),
            "code_challenge_method": "S256",
        }
        return str(httpx.URL(self._provider().authorization_endpoint).copy_merge_params(query))

    def verified_email(self, code: str, state: str) -> str:
        if not secrets.compare_digest(state.encode(), self.state.encode()):
            raise UnauthorisedError("state", "this browser did not start that sign-in; try again")
        provider = self._provider()
        tokens = self._redeem(provider, code)
        claims = self._claims(provider, str(tokens.get("id_token")))
        if "email" not in claims and provider.userinfo_endpoint:
            bearer = {"Authorization": f"Bearer {tokens.get('access_token')}"}
            about = _ask("GET", provider.userinfo_endpoint, headers=bearer)
            claims = about if about.get("sub") == claims["sub"] else claims
        # Some providers let anyone type any address into a profile.
        if claims.get("email_verified") not in (True, "true"):
            raise UnauthorisedError("email", "the provider has not verified this person's address")
        try:
            return TypeAdapter(AddressOrDomain).validate_python(claims.get("email"))
        except ValueError:
            raise UnauthorisedError("email", "the provider sent no usable address") from None

    def _provider(self) -> _Provider:
        issuer = self.settings.issuer.rstrip("/")
        try:
            provider = _Provider(**_ask("GET", f"{issuer}/.well-known/openid-configuration"))
        except ValueError:
            raise UpstreamError("provider", f"{issuer} is no OpenID Connect issuer") from None
        if provider.issuer.rstrip("/") != issuer:
            raise UpstreamError("provider", f"{issuer} calls itself {provider.issuer}")
        return provider

    def _redeem(self, provider: _Provider, code: str) -> dict[str, Any]:
        form = {"grant_type": "authorization_code", "code": code, "redirect_uri": self.callback}
        form["code_verifier"] = self.verifier
        client_id, secret = self.settings.client_id, self.settings.client_secret
        if "client_secret_basic" in provider.token_endpoint_auth_methods_supported:
            basic = quote(client_id, safe=""), quote(secret, safe="")
            return _ask("POST", provider.token_endpoint, data=form, auth=basic)
        form |= {"client_id": client_id, "client_secret": secret}
        return _ask("POST", provider.token_endpoint, data=form)

    def _claims(self, provider: _Provider, id_token: str) -> dict[str, Any]:
        keys: Any = _ask("GET", provider.jwks_uri)
        expected = jwt.JWTClaimsRegistry(
            leeway=_CLOCK_SKEW_SECONDS,
            iss={"essential": True, "value": provider.issuer},
            aud={"essential": True, "value": self.settings.client_id},
            azp={"value": self.settings.client_id},
            nonce={"essential": True, "value": self.nonce},
            sub={"essential": True},
            exp={"essential": True},
        )
        try:
            claims = jwt.decode(id_token, KeySet.import_key_set(keys), _ALGORITHMS).claims
            expected.validate(claims)
        except (JoseError, ValueError, KeyError) as error:
            raise UnauthorisedError("id_token", f"is not valid ({error})") from None
        return claims


def _hashed(text: str) -> str:
    return urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).decode().rstrip("=")


def _ask(method: str, url: str, **request: Any) -> dict[str, Any]:
    try:
        with client_for(url) as client:
            response = client.request(method, url, **request)
        answer = dict(response.json())
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, TypeError) as error:
        raise UpstreamError("provider", f"{url} gave no usable answer ({error})") from None
    if not response.is_success:
        raise UpstreamError("provider", f"{url} refused: {answer.get('error', response)!r}")
    return answer
