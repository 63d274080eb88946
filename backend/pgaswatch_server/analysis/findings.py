"""Groups a machine's changes into findings, and asks of each whether the machine is to blame."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from pgaswatch_server.alerts.models import Change
from pgaswatch_server.alerts.schemas import Cause, Kind, kind_of
from pgaswatch_server.analysis.timeline import Timeline
from pgaswatch_server.statistics.attribution import step_size
from pgaswatch_server.statistics.grouping import Evidence, Span, group_steps
from pgaswatch_server.statistics.steps import SIGNIFICANCE


@dataclass(frozen=True)
class Finding:
    """What an alert says, before it has an id."""

    machine: str
    kind: Kind
    cause: Cause
    likeliest: Span
    possible: Span
    changes: list[Change]

    @property
    def phase(self) -> str | None:
        """The phase that most of the changes with one name."""
        phases = [change.phase for change in self.changes if change.phase]
        return next(
            (it for it in dict.fromkeys(phases) if 2 * phases.count(it) > len(phases)), None
        )


def findings_of(
    machine: str, changes: list[Change], series_watched: int, timeline: Timeline
) -> Iterator[Finding]:
    evidence = {change: it for change in changes if (it := _evidence(change, timeline))}
    controls = [change for change in evidence if change.control]
    alike: defaultdict[tuple[Kind, Cause], list[Change]] = defaultdict(list)
    for change, own in evidence.items():
        nearby = [control for control in controls if evidence[control].possible & own.possible]
        by_machine = change.environment_changes or any(_explains(it, change) for it in nearby)
        alike[_kind(change), "machine" if by_machine else "runtime"].append(change)

    for (kind, cause), candidates in alike.items():
        for group in group_steps([evidence[change] for change in candidates]):
            members = [candidates[index] for index in group.members]
            # Among many quiet series, some show a step by chance.
            if members[0].p_value * series_watched <= SIGNIFICANCE:
                yield Finding(machine, kind, cause, group.likeliest, group.possible, members)


def _kind(change: Change) -> Kind:
    return kind_of(change.before, change.after, change.series.better)


def _evidence(change: Change, timeline: Timeline) -> Evidence | None:
    """None when the branch has moved since the change was found; its re-analysis is queued."""
    likeliest = timeline.span(change.good_commit_id, change.bad_commit_id)
    possible = timeline.span(change.surely_good_commit_id, change.surely_bad_commit_id)
    return Evidence(change.p_value, likeliest, possible) if likeliest & possible else None


def _explains(control: Change, change: Change) -> bool:
    """Whether the control moved the same way, by at least half as much. It explains itself."""
    return (
        control.series.config == change.series.config
        and _kind(control) == _kind(change)
        and 2 * step_size(control.before, control.after) >= step_size(change.before, change.after)
    )
