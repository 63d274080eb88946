"""A project's alerts as an Atom feed."""

from collections.abc import Sequence
from datetime import UTC, datetime
from xml.etree.ElementTree import Element, SubElement, tostring

from pgaswatch.text.decoding import printable
from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.notifications.notices import address_of
from pgaswatch_server.settings import Settings


def atom_feed(project: str, alerts: Sequence[AlertView], settings: Settings) -> bytes:
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    updated = max((alert.created_at for alert in alerts), default=datetime.fromtimestamp(0, UTC))
    _describe(feed, f"{project}: alerts", f"{settings.public_url}/projects/{project}", updated)
    SubElement(SubElement(feed, "author"), "name").text = "pgaswatch"
    for alert in alerts:
        entry = SubElement(feed, "entry")
        _describe(entry, alert.summary, address_of(alert, settings), alert.created_at)
    document: bytes = tostring(feed, encoding="utf-8", xml_declaration=True)
    return document


def _describe(element: Element, title: str, address: str, updated: datetime) -> None:
    SubElement(element, "title", type="text").text = printable(title)
    SubElement(element, "id").text = address
    SubElement(element, "link", href=address)
    SubElement(element, "updated").text = updated.isoformat()
