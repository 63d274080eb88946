"""Finds the pull request that brought an alert's commits."""

from sqlalchemy import select

from pgaswatch.client.forges.forge import PullRequest
from pgaswatch_server.jobs.forges.visit import Visit
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.forges import AlertPullRequest

# Each costs a request, and a project may be connected with years of alerts.
_ALERTS_A_POLL, _MOST_COMMITS = 10, 10


def link_alerts(visit: Visit) -> None:
    session, project_id = visit.session, visit.project.id
    is_linked = select(AlertPullRequest).filter_by(
        alert_id=Alert.id, good_commit_id=Alert.good_commit_id, bad_commit_id=Alert.bad_commit_id
    )
    alerts = select(Alert).filter_by(project_id=project_id, withdrawn=False, suspected=False)
    alerts = alerts.where(~is_linked.exists()).order_by(Alert.id.desc()).limit(_ALERTS_A_POLL)
    for alert in session.scalars(alerts).all():
        with visit.step():
            pull = _origin_of(visit, alert)
            key = {"project_id": project_id, "alert_id": alert.id}
            link = session.get(AlertPullRequest, key) or AlertPullRequest(**key)
            link.is_reported = bool(link.is_reported and pull and pull.number == link.number)
            link.good_commit_id, link.bad_commit_id = alert.good_commit_id, alert.bad_commit_id
            link.number = pull.number if pull else None
            link.title, link.url = (pull.title, pull.url) if pull else (None, None)
            session.add(link)


def _origin_of(visit: Visit, alert: Alert) -> PullRequest | None:
    """None if any commit of the range came another way, since that one may be the cause."""
    found = None
    for commit in _range_of(visit, alert):
        pull = visit.forge.merged_with(commit)
        if pull is None or (found and found.number != pull.number):
            return None
        found = pull
    return found


def _range_of(visit: Visit, alert: Alert) -> list[str]:
    """Along first parents. Empty if it is long, or has a gap."""
    commits = select(Commit).filter_by(project_id=alert.project_id)
    commit: Commit | None = alert.bad
    hashes: list[str] = []
    while commit and commit.parents and not commit.is_label and len(hashes) < _MOST_COMMITS:
        hashes.append(commit.hash)
        if commit.parents[0] == alert.good.hash:
            return hashes
        commit = visit.session.scalar(commits.filter_by(hash=commit.parents[0]))
    return []
