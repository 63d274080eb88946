"""Groups a machine's changes into findings: what alerts say, before they have ids."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pgaswatch_server.alerts.models import Change
from pgaswatch_server.alerts.schemas import Cause, ConfirmationVerdict
from pgaswatch_server.analysis.causes import cause_of, machine_size
from pgaswatch_server.analysis.failures import Failures
from pgaswatch_server.commits.timeline import Timeline
from pgaswatch_server.statistics.grouping import Evidence, Span, group_steps, is_convincing


@dataclass
class Finding:
    machine: str
    kind: str
    cause: Cause
    shape: str
    likeliest: Span
    possible: Span
    changes: list[Change]
    suspected: bool
    rerun: ConfirmationVerdict | None = None

    @property
    def leading(self) -> list[Change]:
        """What the sentence is about: controls and claims only if nothing else moved."""
        own = [it for it in self.changes if (it.kind, it.shape) == (self.kind, self.shape)]
        return [change for change in own if not change.control] or own or self.changes

    @property
    def largest(self) -> Change:
        return max(self.leading, key=lambda it: (not it.pooled, it.size - it.machine_size))

    @property
    def phase(self) -> str | None:
        return _majority(change.phase for change in self.leading)

    @property
    def level(self) -> str | None:
        return _majority(change.level for change in self.leading)

    @property
    def broken_claims(self) -> list[str]:
        return sorted({change.claim for change in self.changes if change.claim})

    @property
    def grows_with_scale(self) -> bool:
        """On the curve of the largest change: half as large again at its top as at its bottom."""
        wanted = _curve_of(self.largest)
        curve = [it for it in self.leading if _curve_of(it) == wanted]
        curve.sort(key=lambda change: change.series.ranks)
        return curve[-1].size >= max(1.5 * curve[0].size, curve[0].size + 0.02)


def _majority(names: Iterable[str | None]) -> str | None:
    counts = Counter(name for name in names if name)
    return next((name for name, count in counts.items() if 2 * count > counts.total()), None)


def _curve_of(change: Change) -> tuple[object, ...]:
    series = change.series
    return series.config, series.benchmark, series.variant, series.metric, series.params


def findings_of(
    machine: str, changes: list[Change], series_watched: int, timeline: Timeline, failures: Failures
) -> list[Finding]:
    evidence = {}
    for change in changes:
        with failures.isolating(change.series):
            if own := evidence_of(change, timeline):
                evidence[change] = own
    controls = [change for change in evidence if change.control]
    alike: defaultdict[tuple[str, Cause, str], list[Change]] = defaultdict(list)
    for change, own in evidence.items():
        with failures.isolating(change.series):
            simultaneous = [it for it in controls if evidence[it].possible & own.possible]
            moved_by = machine_size(change, simultaneous)
            cause = cause_of(change, moved_by)
            change.machine_size = (moved_by or 0.0) if cause == "runtime" else 0.0
            alike[change.kind, cause, change.shape].append(change)

    findings = []
    for sort, candidates in alike.items():
        groups = []
        with failures.isolating(machine):
            groups = group_steps([evidence[change] for change in candidates])
        for group in groups:
            members = [candidates[index] for index in group.members]
            with failures.isolating(members[0].series):
                suspected = not _is_borne_out(members, series_watched)
                if suspected:
                    members = [change for change in members if change.fresh]
                if members:
                    spans = group.likeliest, group.possible
                    findings.append(Finding(machine, *sort, *spans, members, suspected))
    return list(_with_claims_attached(findings))


def _is_borne_out(group: list[Change], series_watched: int) -> bool:
    return any(change.in_batch for change in group) or is_convincing(
        [change.evidence for change in group], series_watched
    )


def _with_claims_attached(findings: list[Finding]) -> Iterator[Finding]:
    """A claim that a step or a drift broke belongs to its alert."""
    hosts = [
        it for it in findings if it.shape != "claim" and it.kind != "failure" and not it.suspected
    ]
    hosts.sort(key=lambda it: (it.kind != "regression", it.shape != "step", it.cause != "runtime"))
    for finding in findings:
        host = next((it for it in hosts if it.possible & finding.possible), None)
        if finding.shape == "claim" and host:
            host.changes += finding.changes
        else:
            yield finding


def evidence_of(change: Change, timeline: Timeline) -> Evidence | None:
    """None when the branch has moved since the change was found; its re-analysis is queued."""
    likeliest = timeline.span(change.good_commit_id, change.bad_commit_id)
    possible = timeline.span(change.surely_good_commit_id, change.surely_bad_commit_id)
    evidence = Evidence(change.evidence, likeliest, possible, is_exact=change.in_batch)
    return evidence if likeliest & possible else None
