"""A browser's sign-in, with the test playing the OpenID Connect provider."""

import hashlib
import time
from base64 import b64encode, urlsafe_b64encode
from urllib.parse import parse_qsl
from uuid import uuid4

import httpx
import pytest
from joserfc import jwt
from joserfc.jwk import ECKey, KeySet

from backend.tests.generated import upload_step
from backend.tests.local_servers import http_server
from pgaswatch_server.platform.accounts.openid import Attempt
from pgaswatch_server.platform.core.errors import UnauthorisedError
from pgaswatch_server.platform.core.settings import Settings

KEY, FORGED_KEY = (ECKey.generate_key("P-256", {"kid": "one"}) for _ in range(2))


class Provider:
    def __init__(self):
        self.email = f"{uuid4().hex}@{uuid4().hex}.example.org"
        self.key, self.changes, self.userinfo = KEY, {}, {}

    def answer(self, path, headers, body):
        if path == "/keys":
            return 200, KeySet([KEY]).as_dict(private=False)
        if path == "/userinfo" and headers["Authorization"] == "Bearer access":
            return 200, {"sub": "7", "email": self.email} | self.userinfo
        if path == "/token":
            return self.redeem(headers, dict(parse_qsl(body.decode())))
        endpoints = {"authorization_endpoint": "authorize", "token_endpoint": "token"}
        endpoints |= {"jwks_uri": "keys", "userinfo_endpoint": "userinfo"}
        return 200, {"issuer": self.url} | {k: f"{self.url}/{v}" for k, v in endpoints.items()}

    def redeem(self, headers, form):
        challenge = urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        if (headers["Authorization"], challenge.decode().rstrip("="), form["code"]) != (
            f"Basic {b64encode(b'dashboard:client-secret').decode()}",
            self.asked["code_challenge"],
            "the-code",
        ):
            return 400, {"error": "invalid_grant"}
        claims = {"iss": self.url, "aud": "dashboard", "sub": "7", "exp": int(time.time()) + 60}
        claims |= {"nonce": self.asked["nonce"], "email": self.email, "email_verified": True}
        claims["iat"] = int(time.time())
        header = {"alg": "ES256", "kid": "one"}
        sent = {name: value for name, value in (claims | self.changes).items() if value is not None}
        return 200, {"id_token": jwt.encode(header, sent, self.key), "access_token": "access"}

    def sign_in(self, browser, page="/", **changes):
        sent = browser.get("/session/openid", params={"next": page})
        self.asked = httpx.URL(sent.headers["Location"]).params
        back = {"code": "the-code", "state": self.asked["state"]} | changes
        return browser.get(self.asked["redirect_uri"], params=back)


@pytest.fixture
def provider(neighbours):
    provider = Provider()
    with http_server(provider.answer, neighbours["openid"]) as provider.url:
        yield provider


def add_member(project, email, role="triage"):
    member = {"email": email, "role": role, "project": project.name}
    return project.api.post("/members", json=member).raise_for_status().json()


def test_a_cookie_has_its_tokens_rights_until_either_ends(project, api, stranger):
    token = project.token("read")
    assert stranger.post("/session", json={"token": "guessed"}).status_code == 401

    signed_in = stranger.post("/session", json={"token": token["token"]})
    cookie = {"Cookie": f"pgaswatch={stranger.cookies['pgaswatch']}"}
    assert signed_in.json()["grants"] == [
        {"role": "read", "project": project.name, "machine": None}
    ]
    assert {"HttpOnly", "SameSite=lax"} <= set(signed_in.headers["Set-Cookie"].split("; "))
    assert token["token"] not in signed_in.headers["Set-Cookie"]
    assert stranger.get(project.route).status_code == 200
    assert stranger.patch(project.route, json={}).status_code == 403

    stranger.delete("/session").raise_for_status()
    assert stranger.get(project.route, headers=cookie).status_code == 401

    stranger.post("/session", json={"token": token["token"]}).raise_for_status()
    api.delete(f"/tokens/{token['id']}")
    assert stranger.get(project.route).status_code == 401


def test_behind_tls_the_cookie_is_secure(service, stranger):
    proxied = {"X-Forwarded-Proto": "https"}

    cookie = stranger.post("/session", json={"token": service.token}, headers=proxied)

    assert cookie.headers["Set-Cookie"].startswith("__Host-pgaswatch=")
    assert "Secure" in cookie.headers["Set-Cookie"].split("; ")


def test_another_site_cannot_write_with_the_cookie(service, project, stranger):
    stranger.post("/session", json={"token": service.token})

    def status(**headers):
        return stranger.patch(project.route, json={}, headers=headers).status_code

    assert status(Origin=service.url) == status(**{"Sec-Fetch-Site": "same-origin"}) == 200
    assert status(Origin="http://127.0.0.1:1") == status(Origin="null") == 403
    assert status(**{"Sec-Fetch-Site": "same-site"}) == 403


def test_a_member_signs_in_through_the_provider_and_triages_by_name(
    service, project, stranger, provider
):
    upload_step(project)
    route = f"/alerts/{project.alerts()[0]['id']}"
    assert "has no role" in provider.sign_in(stranger).json()["detail"]
    member = add_member(project, provider.email.upper())

    back = provider.sign_in(stranger, "/projects/a?b=c%20d")

    assert back.headers["Location"] == f"{service.url}/projects/a?b=c%20d"
    stranger.patch(route, json={"note": "mine"}).raise_for_status()
    assert project.items(f"{route}/events")[0]["actor"] == provider.email
    project.api.delete(f"/members/{member['id']}")
    assert stranger.patch(route, json={"note": "no longer"}).status_code == 403


def test_a_domain_can_be_a_member_and_the_way_back_stays_here(service, project, stranger, provider):
    add_member(project, "@" + provider.email.partition("@")[2], "read")

    back = provider.sign_in(stranger, "//example.org")

    assert back.headers["Location"] == f"{service.url}/example.org"
    assert stranger.get("/session").json()["name"] == provider.email


@pytest.mark.parametrize(
    ("claims", "back", "key", "field"),
    [
        ({"aud": "another-client"}, {}, KEY, "id_token"),
        ({"iss": "http://127.0.0.1:1"}, {}, KEY, "id_token"),
        ({"azp": "another-client"}, {}, KEY, "id_token"),
        ({"nonce": "replayed"}, {}, KEY, "id_token"),
        ({"exp": 1_000_000_000}, {}, KEY, "id_token"),
        ({}, {}, FORGED_KEY, "id_token"),
        ({"email_verified": False}, {}, KEY, "email"),
        ({"email_verified": None}, {}, KEY, "email"),
        ({}, {"state": "planted"}, KEY, "state"),
        ({}, {"code": "stolen"}, KEY, "provider"),
        ({}, {"error": "access_denied"}, KEY, "provider"),
    ],
)
def test_a_doubtful_answer_signs_nobody_in(project, stranger, provider, claims, back, key, field):
    add_member(project, provider.email)
    provider.changes, provider.key = claims, key

    refusal = provider.sign_in(stranger, **back)

    assert refusal.json()["errors"][0]["field"] == field
    assert stranger.get("/session").json()["name"] is None


def test_an_operator_can_trust_addresses_that_are_not_marked_as_unverified(provider):
    settings = Settings(
        database_url="unused",
        broker_url="unused",
        oidc_issuer=provider.url,
        oidc_client_id="dashboard",
        oidc_client_secret="client-secret",
        oidc_trust_emails="true",
    )
    attempt = Attempt(settings, "http://127.0.0.1/callback", "v" * 50)
    provider.asked = httpx.URL(attempt.authorization_url()).params

    provider.changes = {"email_verified": None}
    assert attempt.verified_email("the-code", attempt.state) == provider.email
    provider.changes = {"email_verified": False}
    with pytest.raises(UnauthorisedError, match="has not verified"):
        attempt.verified_email("the-code", attempt.state)


@pytest.mark.parametrize(
    ("userinfo", "signs_in"),
    [
        ({"email_verified": True}, True),
        ({"email_verified": False}, False),
        ({"email_verified": True, "sub": "8"}, False),
        ({"email_verified": True, "email": "other@example.net"}, False),
    ],
)
def test_only_the_userinfo_may_say_that_it_is_verified(
    project, stranger, provider, userinfo, signs_in
):
    add_member(project, provider.email)
    provider.changes, provider.userinfo = {"email_verified": None}, userinfo

    provider.sign_in(stranger)

    assert stranger.get("/session").json()["name"] == (provider.email if signs_in else None)


def test_a_browser_is_told_in_a_page_why_it_was_refused(stranger, provider):
    stranger.headers["Accept"] = "text/html,*/*;q=0.8"

    refusal = provider.sign_in(stranger, error="<b>denied")

    assert (refusal.status_code, refusal.headers["Content-Type"][:9]) == (401, "text/html")
    assert "did not sign you in: &lt;b&gt;denied" in refusal.text
