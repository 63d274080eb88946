"""Puts some alerts into the form that a destination takes, and sends them."""

import base64
import hashlib
import hmac
import html
import json
import smtplib
import ssl
import time
from collections.abc import Sequence
from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import formatdate
from urllib.parse import unquote, urlsplit

import httpx

from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.notifications.models import Destination
from pgaswatch_server.settings import Settings
from pgaswatch_server.web.outbound import TIMEOUT_SECONDS, client_for


class UndeliveredError(Exception):
    pass


def address_of(alert: AlertView, settings: Settings) -> str:
    return f"{settings.public_url}/projects/{alert.project}/alerts/{alert.id}"


@dataclass(frozen=True)
class Notice:
    destination: Destination
    alerts: Sequence[AlertView]
    settings: Settings

    def send(self) -> None:
        by_kind = {"email": self._mail, "slack": self._slack, "webhook": self._webhook}
        try:
            by_kind[self.destination.kind]()
        except httpx.HTTPStatusError as error:
            raise UndeliveredError(f"it answered {error.response.status_code}") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
            raise UndeliveredError(str(error) or type(error).__name__) from None

    @property
    def _id(self) -> str:
        """The same at each attempt, so that a receiver can drop a repeat."""
        about = [self.destination.id, *((it.id, it.created_at.isoformat()) for it in self.alerts)]
        return hashlib.sha256(json.dumps(about).encode()).hexdigest()[:32]

    def _mail(self) -> None:
        if (mail := self.settings.mail) is None:
            raise UndeliveredError("PGASWATCH_SMTP_URL is not set")
        first, message = self.alerts[0], EmailMessage()
        title = first.summary if len(self.alerts) == 1 else f"{len(self.alerts)} new alerts"
        message["Subject"] = " ".join(f"[{first.project}] {title}".split())[:200]
        message["From"], message["To"] = mail.sender, self.destination.target
        message["Date"], message["Message-ID"] = formatdate(), f"<{self._id}@pgaswatch.invalid>"
        message.set_content(
            "\n\n".join(f"{it.summary}\n{address_of(it, self.settings)}" for it in self.alerts)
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

    def _slack(self) -> None:
        # Or a commit's subject could hold <!channel>, or a link under a false name.
        lines = (
            f"{html.escape(it.summary, quote=False)} <{address_of(it, self.settings)}|Evidence>"
            for it in self.alerts
        )
        self._post(json.dumps({"text": "\n".join(lines), "mrkdwn": False}), {})

    def _webhook(self) -> None:
        """Signed as standardwebhooks.com specifies."""
        alerts = [
            {**it.model_dump(mode="json"), "url": address_of(it, self.settings)}
            for it in self.alerts
        ]
        body, now = json.dumps({"type": "alerts.raised", "alerts": alerts}), str(int(time.time()))
        key = base64.b64decode((self.destination.secret or "").removeprefix("whsec_"))
        signature = hmac.digest(key, f"{self._id}.{now}.{body}".encode(), "sha256")
        headers = {"webhook-id": self._id, "webhook-timestamp": now}
        self._post(
            body, {**headers, "webhook-signature": f"v1,{base64.b64encode(signature).decode()}"}
        )

    def _post(self, body: str, headers: dict[str, str]) -> None:
        url, headers = self.destination.target, {**headers, "Content-Type": "application/json"}
        with (
            client_for(url) as client,
            client.stream("POST", url, content=body, headers=headers) as answer,
        ):
            answer.raise_for_status()
