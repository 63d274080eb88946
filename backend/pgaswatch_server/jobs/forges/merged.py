"""Reports confirmed regressions on the pull request that brought them, and then their fix."""

from collections.abc import Sequence

from sqlalchemy import select

from pgaswatch.client.forges.texts import folded
from pgaswatch.measuring.gate.comments import WITHOUT_FIGURES
from pgaswatch.system.text.tables import in_markdown
from pgaswatch_server.jobs.forges.alert_texts import alert_link, paragraphs_on, report_on, titled
from pgaswatch_server.jobs.forges.visit import Visit
from pgaswatch_server.platform.models.alerts import BLAMES_THE_RUNTIME, Alert
from pgaswatch_server.platform.models.forges import AlertPullRequest, Post

_STANDS = (
    BLAMES_THE_RUNTIME
    & (Alert.confirmation["verdict"].as_string() == "confirmed")
    & (Alert.state != "false_alarm")
)
_IS_READY = (
    Alert.state.in_(["open", "acknowledged"])
    & Alert.bisection["verdict"].as_string().is_distinct_from("pending")
    & (AlertPullRequest.good_commit_id == Alert.good_commit_id)
    & (AlertPullRequest.bad_commit_id == Alert.bad_commit_id)
)
_RETRACTED = "**The regression that was reported here no longer stands against this pull request.**"


def report_regressions(visit: Visit) -> None:
    """A pull request has one such comment, whatever the number of machines and alerts."""
    session, project_id = visit.session, visit.project.id
    is_new = _IS_READY & (Alert.created_at >= visit.connection.connected_at)
    found = (
        select(AlertPullRequest, Alert)
        .join_from(AlertPullRequest, Alert)
        .where(AlertPullRequest.project_id == project_id, AlertPullRequest.number.is_not(None))
        .where(_STANDS, AlertPullRequest.is_reported | is_new)
        .order_by(Alert.id)
    )
    rows = session.execute(found).all()
    earlier = select(Post.number).filter_by(project_id=project_id, topic="regression")
    numbers = {*session.scalars(earlier), *(link.number for link, _ in rows if link.number)}
    for number in sorted(numbers):
        own = [(link, alert) for link, alert in rows if link.number == number]
        alerts = [alert for _, alert in own]
        with visit.step():
            visit.comment(number, "regression", _regression(visit, alerts), only_once=True)
            for link, _ in own:
                link.is_reported = True
        is_fixed = bool(alerts) and all(alert.fixed_by for alert in alerts)
        if is_fixed or visit.has_posted(number, "fix"):
            with visit.step():
                text = _fix(visit, alerts) if is_fixed else "**This fix no longer stands.**"
                visit.comment(number, "fix", text, only_once=True)


def _regression(visit: Visit, alerts: Sequence[Alert]) -> str:
    if not alerts:
        return _RETRACTED
    url, lead = visit.page_url, "**This pull request brought a confirmed regression.**"
    if not visit.has_figures:
        links = ", ".join(alert_link(alert, url) for alert in alerts)
        return f"{lead}\n\n{links}. {WITHOUT_FIGURES}"
    reports = filter(None, (report_on(visit.session, alert, url) for alert in alerts))
    paragraphs = [paragraph for alert in alerts for paragraph in paragraphs_on(alert, url)]
    return "\n\n".join([lead, *paragraphs, *(folded("The report", [each]) for each in reports)])


def _fix(visit: Visit, alerts: Sequence[Alert]) -> str:
    lines = ["**The regression that this pull request brought is fixed.**"]
    for alert in alerts:
        line = alert_link(alert, visit.page_url)
        if visit.has_figures and alert.fixed_by:
            line += f": its series on {in_markdown(alert.machine)} recovered at "
            line += titled(alert.fixed_by)
        lines.append(f"{line}.")
    return "\n\n".join(lines)
