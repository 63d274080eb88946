"""Email, through an SMTP server."""

import re
import smtplib
import ssl
from email.message import EmailMessage
from email.utils import formatdate
from typing import Annotated
from urllib.parse import unquote, urlsplit

from pydantic import Field

from pgaswatch.system.text.decoding import printable
from pgaswatch_server.alerts.notifications.channel import Channel
from pgaswatch_server.alerts.notifications.notices import Notice, UndeliveredError, alert_url
from pgaswatch_server.platform.core.settings import EnvironmentSettings, url_with_scheme
from pgaswatch_server.platform.web.outbound import TIMEOUT_SECONDS


class EmailSettings(EnvironmentSettings):
    smtp_url: Annotated[str, url_with_scheme("smtp", "smtps")] | None = Field(None, repr=False)
    mail_from: str = ""

    def model_post_init(self, _: object, /) -> None:
        if self.smtp_url:
            self.require("mail_from")


class EmailChannel(Channel):
    settings = EmailSettings

    def validate_target(self, target: str) -> str:
        if not re.fullmatch(r"[A-Za-z0-9._%+=-]+@[A-Za-z0-9.-]+", target):
            raise ValueError("must be one mail address, such as team@example.org")
        return target

    def is_same_target(self, one: str, other: str) -> bool:
        return one.lower() == other.lower()

    def unavailable_reason(self) -> str | None:
        if EmailSettings.load().smtp_url is None:
            return "the server sends no mail until PGASWATCH_SMTP_URL is set"
        return None

    def send(self, notice: Notice) -> None:
        try:
            self._send(notice)
        except smtplib.SMTPRecipientsRefused as error:
            raise _refusal(*error.recipients[notice.destination.target]) from None
        except smtplib.SMTPResponseException as error:
            raise _refusal(error.smtp_code, error.smtp_error) from None

    def _send(self, notice: Notice) -> None:
        settings = EmailSettings.load()
        if settings.smtp_url is None:
            raise UndeliveredError("PGASWATCH_SMTP_URL is not set")
        url, context = urlsplit(settings.smtp_url), ssl.create_default_context()
        host, port = url.hostname or "", url.port or 0
        with (
            smtplib.SMTP_SSL(host, port, timeout=TIMEOUT_SECONDS, context=context)
            if url.scheme == "smtps"
            else smtplib.SMTP(host, port, timeout=TIMEOUT_SECONDS)
        ) as server:
            if url.username:
                if url.scheme == "smtp":
                    server.starttls(context=context)
                server.login(unquote(url.username), unquote(url.password or ""))
            elif url.scheme == "smtp":
                _encrypt_if_offered(server)
            server.send_message(_message(notice, settings.mail_from))


def _encrypt_if_offered(server: smtplib.SMTP) -> None:
    """A site's relay often signed its own certificate, and the only other way is plain text."""
    server.ehlo_or_helo_if_needed()
    if server.has_extn("starttls"):
        context = ssl.create_default_context()
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        server.starttls(context=context)


def _refusal(code: int, reply: bytes | str) -> UndeliveredError:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return UndeliveredError(f"the mail server answered {code} {text}")


def _message(notice: Notice, sender: str) -> EmailMessage:
    first, message = notice.alerts[0], EmailMessage()
    title = first.summary if len(notice.alerts) == 1 else f"{len(notice.alerts)} new alerts"
    message["Subject"] = " ".join(f"[{first.project}] {title}".split())[:200]
    message["From"], message["To"] = sender, notice.destination.target
    message["Date"], message["Message-ID"] = formatdate(), f"<{notice.id}@pgaswatch.invalid>"
    paragraphs = (
        f"{printable(alert.summary)}\n{alert_url(alert, notice.settings)}"
        for alert in notice.alerts
    )
    message.set_content("\n\n".join(paragraphs))
    return message


CHANNEL = EmailChannel()
