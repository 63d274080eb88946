import smtplib
import ssl
from email.message import EmailMessage
from email.utils import formatdate
from urllib.parse import unquote, urlsplit

from pgaswatch_server.notifications.notices import Notice, UndeliveredError, address_of
from pgaswatch_server.web.outbound import TIMEOUT_SECONDS


def send(notice: Notice) -> None:
    if (mail := notice.settings.mail) is None:
        raise UndeliveredError("PGASWATCH_SMTP_URL is not set")
    first, message = notice.alerts[0], EmailMessage()
    title = first.summary if len(notice.alerts) == 1 else f"{len(notice.alerts)} new alerts"
    message["Subject"] = " ".join(f"[{first.project}] {title}".split())[:200]
    message["From"], message["To"] = mail.sender, notice.destination.target
    message["Date"], message["Message-ID"] = formatdate(), f"<{notice.id}@pgaswatch.invalid>"
    message.set_content(
        "\n\n".join(f"{it.summary}\n{address_of(it, notice.settings)}" for it in notice.alerts)
    )
    url, context = urlsplit(mail.url), ssl.create_default_context()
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
        server.send_message(message)
