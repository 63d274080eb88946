"""A project's alerts as an Atom feed."""

from collections.abc import Sequence
from datetime import UTC, datetime
from xml.etree.ElementTree import Element, SubElement, tostring

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.system.text.decoding import printable
from pgaswatch_server.alerts.notifications.notices import alert_url
from pgaswatch_server.alerts.notifications.service import IS_NOTIFIABLE
from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.alerts.service import view_of
from pgaswatch_server.platform.core.settings import Settings
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.projects import Project

_ENTRIES = 50


def feed_alerts(session: Session, project: Project) -> list[AlertView]:
    news = select(Alert).where(Alert.project_id == project.id, IS_NOTIFIABLE)
    return [
        view_of(session, alert)
        for alert in session.scalars(news.order_by(-Alert.id).limit(_ENTRIES))
    ]


def atom_feed(project: str, alerts: Sequence[AlertView], settings: Settings) -> bytes:
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    updated = max((alert.created_at for alert in alerts), default=datetime.fromtimestamp(0, UTC))
    _describe(feed, f"{project}: alerts", f"{settings.public_url}/projects/{project}", updated)
    SubElement(SubElement(feed, "author"), "name").text = "pgaswatch"
    for alert in alerts:
        entry = SubElement(feed, "entry")
        _describe(entry, alert.summary, alert_url(alert, settings), alert.created_at)
    document: bytes = tostring(feed, encoding="utf-8", xml_declaration=True)
    return document


def _describe(element: Element, title: str, url: str, updated: datetime) -> None:
    SubElement(element, "title", type="text").text = printable(title)
    SubElement(element, "id").text = url
    SubElement(element, "link", href=url)
    SubElement(element, "updated").text = updated.isoformat()
