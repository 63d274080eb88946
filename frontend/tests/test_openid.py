"""A browser's sign-in through a provider that is not ours."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from backend.tests.test_sign_in import add_member


@pytest.fixture
def email(service, neighbours, project):
    """The address that the provider vouches for."""
    email, callback = f"{project.name}@example.net", f"{service.url}/api/v1/session/callback"
    command = ["node", Path(__file__).with_name("provider.js"), str(neighbours["openid"])]
    with subprocess.Popen([*command, callback, email], stdout=subprocess.PIPE) as provider:
        try:
            assert b"listening\n" in iter(provider.stdout.readline, b"")
            yield email
        finally:
            provider.terminate()


def test_a_stranger_is_told_why_and_a_member_returns_to_the_page(page, project, email):
    url = f"{project.service.url}{project.route}/morning"

    def sign_in():
        page.goto(url)
        page.get_by_role("link", name="Sign in with your organisation").first.click()

    sign_in()
    expect(page.get_by_role("main")).to_contain_text(f"{email} has no role here")

    add_member(project, email)
    sign_in()
    expect(page.get_by_title(f"Signed in as {email}")).to_be_visible()
    assert page.url == url
