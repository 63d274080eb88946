import html
import json

from pgaswatch_server.notifications.channels.posting import post
from pgaswatch_server.notifications.notices import Notice, address_of


def send(notice: Notice) -> None:
    # Or a commit's subject could hold <!channel>, or a link under a false name.
    lines = (
        f"{html.escape(it.summary, quote=False)} <{address_of(it, notice.settings)}|Evidence>"
        for it in notice.alerts
    )
    post(notice.destination.target, json.dumps({"text": "\n".join(lines), "mrkdwn": False}), {})
