"""Environment variables: what is read, and what a wrong one is told."""

import os

import pytest

from pgaswatch.errors import InputError
from pgaswatch_server.alerts.notifications.channels import check_channel_settings
from pgaswatch_server.platform.core.settings import Settings, child_environment


@pytest.fixture(autouse=True)
def _only_the_required_variables(monkeypatch):
    for name in [name for name in os.environ if name.startswith("PGASWATCH_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PGASWATCH_DATABASE_URL", "postgresql://127.0.0.1/unused")
    monkeypatch.setenv("PGASWATCH_BROKER_URL", "memory://")


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("BROKER_URL", " ", "the environment variable PGASWATCH_BROKER_URL is not set"),
        ("PUBLIC_URL", "example.org", "PGASWATCH_PUBLIC_URL must be http://HOST[:PORT] or https"),
        ("REQUESTS_A_MINUTE", "0", "PGASWATCH_REQUESTS_A_MINUTE must be a whole number above 0"),
        ("OIDC_ISSUER", "http://127.0.0.1", "PGASWATCH_OIDC_CLIENT_ID is not set"),
        ("SMTP_URL", "smtp://127.0.0.1", "PGASWATCH_MAIL_FROM is not set"),
        ("SMTP_URL", "smtp://me:hunter2@127.0.0.1:x", "PGASWATCH_SMTP_URL must be smtp://HOST"),
    ],
)
def test_a_wrong_variable_is_named_without_its_value(monkeypatch, name, value, message):
    monkeypatch.setenv(f"PGASWATCH_{name}", value)

    with pytest.raises(InputError) as refusal:
        _ = Settings.load(), check_channel_settings()

    assert message in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "used"),
    [("", "http://127.0.0.1:9"), (" https://example.org/ ", "https://example.org")],
)
def test_up_uses_its_own_url_unless_a_public_one_is_set(monkeypatch, given, used):
    monkeypatch.setenv("PGASWATCH_PUBLIC_URL", given)

    environment = child_environment(
        "postgresql://", "memory://", "http://127.0.0.1:9", "data", "link"
    )

    assert environment["PGASWATCH_PUBLIC_URL"] == used
