"""Some alerts on their way to one destination."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.notifications.models import Destination
from pgaswatch_server.settings import Settings


class UndeliveredError(Exception):
    pass


def address_of(alert: AlertView, settings: Settings) -> str:
    return f"{settings.public_url}/projects/{alert.project}/alerts/{alert.id}"


@dataclass(frozen=True)
class Notice:
    destination: Destination
    alerts: Sequence[AlertView]
    settings: Settings

    @property
    def id(self) -> str:
        """The same at each attempt, so that a receiver can drop a repeat."""
        about = [self.destination.id, *((it.id, it.created_at.isoformat()) for it in self.alerts)]
        return hashlib.sha256(json.dumps(about).encode()).hexdigest()[:32]
