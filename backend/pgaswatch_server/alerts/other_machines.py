"""What the project's other machines saw at the commits of an alert."""

from collections import defaultdict
from collections.abc import Sequence

from pydantic import BaseModel, Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.history.grouping import Span
from pgaswatch_server.alerts.schemas import AlertView
from pgaswatch_server.alerts.service import view_of
from pgaswatch_server.alerts.unmoved import unmoved_machines
from pgaswatch_server.history.schemas import NamedCommitView
from pgaswatch_server.history.timeline import Timeline, load_timeline
from pgaswatch_server.platform.models.alerts import Alert
from pgaswatch_server.platform.models.commits import Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import IS_NOT_RETRACTED, Run


class AgreedRange(BaseModel):
    """The commits after `good`, up to and including `bad`."""

    good: NamedCommitView
    bad: NamedCommitView
    commit_count: int = Field(description="Of the commits that the server knows.")


class OtherMachines(BaseModel):
    alerts: list[AlertView] = Field(
        description="Other machines' alerts of the same kind and shape whose ranges overlap."
    )
    agreed_range: AgreedRange | None = Field(
        description="What the ranges share, which holds the cause if they have one cause. "
        "Null if no other machine's alert is firm enough, or if they share no commit."
    )
    unmoved: list[str] = Field(
        description="Machines that measured the alert's series on both sides, and did not move."
    )
    undecided: list[str] = Field(
        description="The rest: they did not measure both sides, or moved without such an alert."
    )


def other_machines(session: Session, alert: Alert) -> OtherMachines:
    project = session.get_one(Project, alert.project_id)
    others = select(Run.machine).where(Run.project_id == project.id, Run.machine != alert.machine)
    machines = set(session.scalars(others.where(IS_NOT_RETRACTED).distinct()))
    timeline = load_timeline(session, project, alert.branch)
    own = _span(alert, timeline)
    alike = select(Alert).filter_by(
        project_id=project.id, kind=alert.kind, shape=alert.shape, withdrawn=False, merged_into=None
    )
    alike = alike.filter_by(branch=alert.branch)
    alike = alike.where(Alert.machine != alert.machine, Alert.state != "false_alarm")
    overlapping = [
        other
        for other in session.scalars(alike.order_by(Alert.machine, Alert.id))
        if _span(other, timeline) & own
    ]
    agreed = _agreed_span(alert, overlapping, timeline)
    machines -= {other.machine for other in overlapping}
    unmoved = unmoved_machines(session, alert, machines, agreed or own, timeline)
    return OtherMachines(
        alerts=[view_of(session, other) for other in overlapping],
        agreed_range=_range(session, agreed, timeline) if agreed else None,
        unmoved=sorted(unmoved),
        undecided=sorted(machines - unmoved),
    )


def _span(alert: Alert, timeline: Timeline) -> Span:
    return timeline.span(alert.good_commit_id, alert.bad_commit_id)


def _is_firm(alert: Alert) -> bool:
    """Only a step that the runtime surely caused says where a commit is."""
    was_refuted = (alert.confirmation or {}).get("verdict") == "not_reproduced"
    is_doubtful = alert.suspected or was_refuted or alert.state == "false_alarm"
    return alert.cause == "runtime" and alert.shape != "drift" and not is_doubtful


def _agreed_span(alert: Alert, overlapping: Sequence[Alert], timeline: Timeline) -> Span | None:
    by_machine = defaultdict(list)
    for other in filter(_is_firm, overlapping):
        by_machine[other.machine].append(_span(other, timeline))
    if not by_machine or not _is_firm(alert):
        return None
    agreed = _span(alert, timeline)
    for spans in by_machine.values():
        # Any one of a machine's alerts may be the one that shares the cause.
        agreed &= Span(min(span.good for span in spans), max(span.bad for span in spans))
    return agreed


def _range(session: Session, span: Span, timeline: Timeline) -> AgreedRange:
    good, bad = (session.get_one(Commit, timeline.commit_ids[end]) for end in (span.good, span.bad))
    return AgreedRange.model_validate({"good": good, "bad": bad, "commit_count": len(span)})
