import base64
import hmac
import json
import time

from pgaswatch_server.notifications.channels.posting import post
from pgaswatch_server.notifications.notices import Notice, address_of


def send(notice: Notice) -> None:
    """Signed as standardwebhooks.com specifies."""
    alerts = [
        {**it.model_dump(mode="json"), "url": address_of(it, notice.settings)}
        for it in notice.alerts
    ]
    body, now = json.dumps({"type": "alerts.raised", "alerts": alerts}), str(int(time.time()))
    key = base64.b64decode((notice.destination.secret or "").removeprefix("whsec_"))
    signature = hmac.digest(key, f"{notice.id}.{now}.{body}".encode(), "sha256")
    headers = {"webhook-id": notice.id, "webhook-timestamp": now}
    post(
        notice.destination.target,
        body,
        {**headers, "webhook-signature": f"v1,{base64.b64encode(signature).decode()}"},
    )
