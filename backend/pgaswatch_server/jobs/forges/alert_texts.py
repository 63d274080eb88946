"""An alert in Markdown, for a comment or an issue."""

from collections.abc import Iterator

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.documents.runs import Commit as CommitDocument
from pgaswatch.measuring.gate.comments import link
from pgaswatch.measuring.gate.formats import series_in_markdown
from pgaswatch.system.text.tables import in_markdown
from pgaswatch_server.alerts.schemas import Bisection, Confirmation
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.jobs import Job


def alert_link(alert: Alert, page_url: str) -> str:
    return link(f"Alert {alert.id}", f"{page_url}/alerts/{alert.id}")


def paragraphs_on(alert: Alert, page_url: str) -> Iterator[str]:
    yield in_markdown(alert.summary)
    confirmation = alert.confirmation and Confirmation.model_validate(alert.confirmation)
    if confirmation and confirmation.verdict == "confirmed" and confirmation.comparison:
        yield "\n".join(series_in_markdown([confirmation.comparison]))
    yield " ".join(_findings(alert))
    if not (alert.good.is_label or alert.bad.is_label):
        yield f"To reproduce it on {in_markdown(alert.machine)}, with its runner's config:"
        ends = f"{alert.good.hash[:12]} {alert.bad.hash[:12]}"
        yield f"```sh\npgaswatch compare --config pgaswatch.toml --exact {ends}\n```"
    yield f"{alert_link(alert, page_url)} has the charts."


def report_on(session: Session, alert: Alert, page_url: str) -> str | None:
    """The runner's, of the job that profiled the alert or else of the one that confirmed it."""
    for rerun in filter(None, (alert.explanation, alert.confirmation)):
        job = select(Job.result["report"].as_string()).where(Job.id == rerun["job_id"])
        if report := session.scalar(job):
            files = link(f"Job {rerun['job_id']}", f"{page_url}/jobs/{rerun['job_id']}")
            return f"{report.rstrip()}\n\n{files} has the files."
    return None


def titled(commit: Commit | CommitDocument) -> str:
    return f'{commit.hash[:12]} "{in_markdown(commit.subject[:200])}"'


def _findings(alert: Alert) -> Iterator[str]:
    bisection = Bisection.model_validate(alert.bisection) if alert.bisection else None
    if bisection and bisection.verdict == "found":
        yield f"A bisection ended at {titled(alert.bad)}."
    else:
        yield f"It lies after {titled(alert.good)}, up to {titled(alert.bad)}."
    if inner := bisection and bisection.inside_merge:
        others = f", or one of the {inner.count - 1} before it" if inner.count > 1 else ""
        yield f"Within that merge it is {titled(inner.bad)}{others}."
