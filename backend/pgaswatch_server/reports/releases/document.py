"""Adds what only the service knows to the report's document: claims and alerts."""

from pgaswatch.statistics.releases.document import (
    Block,
    Form,
    Heading,
    Items,
    Table,
    blocks_of,
    write,
)
from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.reports.releases.schemas import Report


def document_of(report: Report, form: Form) -> str:
    ranges = {alert.id: _range_of(alert) for alert in report.alerts}
    blocks: list[Block] = [*report.notes]
    for place in report.places:
        blocks += blocks_of(place, ranges)
        if place.claims:
            blocks += [Heading(3, "Claims"), Table([claim.row() for claim in place.claims])]
    if report.unmeasured:
        places = ", ".join(place.describe() for place in report.unmeasured)
        blocks.append(f"Not measured at both: {places}.")
    if report.alerts:
        blocks += [Heading(2, "Alerts"), Items([_line_of(alert) for alert in report.alerts])]
    return write(report.title, blocks, form)


def _range_of(alert: AlertView) -> str:
    return f"{alert.good_name or alert.good_commit[:7]}..{alert.bad_name or alert.bad_commit[:7]}"


def _line_of(alert: AlertView) -> str:
    state = "" if alert.state == "open" else f", {alert.state}"
    return f"Alert {alert.id} on {alert.machine}{state}: {alert.summary}"
