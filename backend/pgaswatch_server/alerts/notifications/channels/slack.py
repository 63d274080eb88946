"""Incoming webhooks of Slack and Mattermost."""

import html
import json
from collections.abc import Iterator

from pgaswatch.system.text.tables import in_markdown, without_mentions
from pgaswatch_server.alerts.notifications.channel import HttpChannel
from pgaswatch_server.alerts.notifications.notices import Notice, alert_url

_MOST_BLOCKS = 50
_LONGEST_BLOCK = 3_000


class SlackChannel(HttpChannel):
    def send(self, notice: Notice) -> None:
        """Mattermost shows `text`, always as Markdown. Slack shows `blocks` in its place."""
        rows = [
            (alert.summary, f"<{alert_url(alert, notice.settings)}|Evidence>")
            for alert in notice.alerts
        ]
        text = "\n".join(f"{_for_mattermost(summary)} {link}" for summary, link in rows)
        blocks = [block for row in rows for block in _for_slack(*row)]
        body = {"text": text, "mrkdwn": False}
        if len(blocks) <= _MOST_BLOCKS:
            body["blocks"] = blocks
        self.post(notice.destination.target, json.dumps(body))


def _for_mattermost(summary: str) -> str:
    """It reads <!channel> and <url|text> before any backslash, so these three become entities."""
    escaped = in_markdown(summary)
    for sign in "&<>":
        escaped = escaped.replace(f"\\{sign}", html.escape(sign))
    return escaped


def _for_slack(summary: str, link: str) -> Iterator[dict[str, object]]:
    text = html.escape(without_mentions(summary), quote=False)[:_LONGEST_BLOCK]
    yield {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}}
    yield {"type": "context", "elements": [{"type": "mrkdwn", "text": link}]}


CHANNEL = SlackChannel()
