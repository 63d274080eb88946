"""JSON for any receiver, signed according to the Standard Webhooks specification."""

import base64
import json
import secrets
from datetime import UTC, datetime

from standardwebhooks import Webhook

from pgaswatch_server.alerts.notifications.channel import HttpChannel
from pgaswatch_server.alerts.notifications.notices import Notice, alert_url


class WebhookChannel(HttpChannel):
    def new_secret(self) -> str:
        return f"whsec_{base64.b64encode(secrets.token_bytes(24)).decode()}"

    def send(self, notice: Notice) -> None:
        alerts = [
            {**alert.model_dump(mode="json"), "url": alert_url(alert, notice.settings)}
            for alert in notice.alerts
        ]
        body = json.dumps({"type": "alerts.raised", "alerts": alerts})
        now = datetime.now(UTC).replace(microsecond=0)
        headers = {
            "webhook-id": notice.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(notice.destination.secret or "").sign(
                notice.id, now, body
            ),
        }
        self.post(notice.destination.target, body, headers)


CHANNEL = WebhookChannel()
