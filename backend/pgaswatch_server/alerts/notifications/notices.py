"""The alerts of one message to one destination."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.platform.core.settings import Settings
from pgaswatch_server.platform.models.notifications import Destination


class UndeliveredError(Exception):
    pass


def alert_url(alert: AlertView, settings: Settings) -> str:
    return f"{settings.public_url}/projects/{alert.project}/alerts/{alert.id}"


@dataclass(frozen=True)
class Notice:
    destination: Destination
    alerts: Sequence[AlertView]
    settings: Settings

    @property
    def id(self) -> str:
        """The same at each attempt, so that a receiver can drop a repeat."""
        about = [
            self.destination.id,
            *((alert.id, alert.created_at.isoformat()) for alert in self.alerts),
        ]
        return hashlib.sha256(json.dumps(about).encode()).hexdigest()[:32]
