"""Sends a notice through its destination's channel."""

import httpx

from pgaswatch_server.notifications.channels import mail, slack, webhook
from pgaswatch_server.notifications.notices import Notice, UndeliveredError

_CHANNELS = {"email": mail.send, "slack": slack.send, "webhook": webhook.send}


def send(notice: Notice) -> None:
    try:
        _CHANNELS[notice.destination.kind](notice)
    except httpx.HTTPStatusError as error:
        raise UndeliveredError(f"it answered {error.response.status_code}") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        raise UndeliveredError(str(error) or type(error).__name__) from None
