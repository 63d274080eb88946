"""A password goes only to a mail server whose certificate is trusted."""

import ssl
from contextlib import contextmanager
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from pgaswatch_server.alerts.notifications.channels.email import CHANNEL
from pgaswatch_server.alerts.notifications.notices import Notice, UndeliveredError
from pgaswatch_server.hosting.embedded.ports import free_port

AUTHORITY = trustme.CA()
NOTICE = Notice(
    SimpleNamespace(id=1, target="team@example.org"),
    [SimpleNamespace(id=1, project="p", summary="It is slower.", created_at=datetime.now(UTC))],
    SimpleNamespace(public_url="http://127.0.0.1"),
)


class Mailbox:
    def __init__(self):
        self.passwords, self.messages = [], []

    def authenticate(self, server, session, envelope, mechanism, given):
        self.passwords.append(given.password)
        return AuthResult(success=given.password == b"p@ss", handled=False)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(envelope.content)
        return "250 OK"


@pytest.fixture(params=["smtp", "smtps"])
def mail_server(request, monkeypatch, tmp_path):
    @contextmanager
    def start(password="p%40ss", certified="127.0.0.1"):
        AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
        context, mailbox, port = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Mailbox(), free_port()
        AUTHORITY.issue_cert(certified).configure_cert(context)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        monkeypatch.setenv("PGASWATCH_MAIL_FROM", "pgaswatch@example.org")
        account = f"me:{password}@" if password else ""
        url = f"{request.param}://{account}127.0.0.1:{port}"
        monkeypatch.setenv("PGASWATCH_SMTP_URL", url)
        tls = {"ssl_context" if request.param == "smtps" else "tls_context": context}
        options = {"authenticator": mailbox.authenticate, "auth_require_tls": False, **tls}
        options["require_starttls"] = request.param == "smtp"
        server = Controller(mailbox, hostname="127.0.0.1", port=port, **options)
        server.start()
        try:
            yield mailbox
        finally:
            server.stop()

    return start


def test_it_signs_in_and_delivers(mail_server):
    with mail_server() as mailbox:
        CHANNEL.send(NOTICE)

    [message] = mailbox.messages
    assert b"Subject: [p] It is slower." in message


@pytest.mark.parametrize("mail_server", ["smtp"], indirect=True)
def test_a_relay_that_needs_no_password_still_gets_tls(mail_server):
    with mail_server(password=None, certified="relay.example.org") as mailbox:
        CHANNEL.send(NOTICE)

    assert len(mailbox.messages) == 1


def test_a_wrong_password_gives_the_servers_answer(mail_server):
    with mail_server(password="wrong"), pytest.raises(UndeliveredError, match="answered 535"):
        CHANNEL.send(NOTICE)


def test_another_hosts_certificate_gets_no_password(mail_server):
    with mail_server(certified="mail.example.org") as mailbox, pytest.raises(ssl.SSLError):
        CHANNEL.send(NOTICE)

    assert (mailbox.passwords, mailbox.messages) == ([], [])
