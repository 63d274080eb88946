"""Incoming webhooks of Slack and Mattermost."""

import html
import json

from pgaswatch_server.notifications.channel import HttpChannel
from pgaswatch_server.notifications.notices import Notice, alert_url


class SlackChannel(HttpChannel):
    def send(self, notice: Notice) -> None:
        # Unescaped, a commit's subject could contain <!channel> or a misleading link.
        lines = (
            f"{html.escape(alert.summary, quote=False)} "
            f"<{alert_url(alert, notice.settings)}|Evidence>"
            for alert in notice.alerts
        )
        body = json.dumps({"text": "\n".join(lines), "mrkdwn": False})
        self.post(notice.destination.target, body)


CHANNEL = SlackChannel()
