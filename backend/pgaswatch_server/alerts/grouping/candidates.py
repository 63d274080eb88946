"""Groups a machine's changes into alert candidates: alerts that have no id yet."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pgaswatch.job_documents import MergedCommits
from pgaswatch.statistics.history.grouping import Evidence, Span, group_steps
from pgaswatch.statistics.model.budget import convincing, rivals_in_history
from pgaswatch.statistics.model.effects import Effect
from pgaswatch_server.alerts.grouping.causes import (
    anchor_sizes,
    cause_of,
    is_of_a_count,
    machine_size,
)
from pgaswatch_server.alerts.grouping.certainty import surest, unrecovered
from pgaswatch_server.alerts.schemas import (
    AlertExplanation,
    Bisection,
    Cause,
    Confirmation,
    ConfirmationVerdict,
)
from pgaswatch_server.detection.failures import Failures
from pgaswatch_server.detection.hosts import slow_hosts_of
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.results.series.sensitivity import threshold_of


@dataclass
class AlertCandidate:
    machine: str
    kind: str
    cause: Cause
    shape: str
    likeliest: Span
    possible: Span
    changes: list[Change]
    suspected: bool
    confirmation: Confirmation | None = None
    bisection: Bisection | None = None
    explanation: AlertExplanation | None = None
    is_same_count: bool = False
    seems_undone_at: int | None = None
    """A position from which its series are back at their old level, though not yet surely."""

    @property
    def rerun(self) -> ConfirmationVerdict | None:
        return self.confirmation.verdict if self.confirmation else None

    @property
    def is_between_batches(self) -> bool:
        """Only an anchor shows that the machine moved."""
        is_named = any(change.control or change.environment_changes for change in self.changes)
        has_anchor = any(change.anchor_size is not None for change in self.changes)
        return self.cause == "machine" and has_anchor and not is_named

    @property
    def inside_merge(self) -> MergedCommits | None:
        return self.bisection.inside_merge if self.bisection else None

    @property
    def leading(self) -> list[Change]:
        """The changes of its own kind. Controls and claims only as a last resort."""
        own = [
            change
            for change in self.changes
            if (change.kind, change.shape) == (self.kind, self.shape)
        ]
        return [change for change in own if not change.control] or own or self.changes

    @property
    def current(self) -> list[Change]:
        """What remains of the leading changes. All of them once the alert is fixed."""
        if self.kind == "improvement":
            return self.leading
        return unrecovered(self.leading) or self.leading

    @property
    def headline(self) -> Change:
        """The change whose figures the summary gives: the one that surely did most."""
        return max(surest(self.current), key=lambda change: change.least_size)

    @property
    def like_headline(self) -> list[Change]:
        """The current changes of the headline's benchmark."""
        benchmark = self.headline.series.benchmark
        return [change for change in self.current if change.series.benchmark == benchmark]

    @property
    def phase(self) -> str | None:
        return _majority(change.phase for change in self._described)

    @property
    def level(self) -> str | None:
        return _majority(change.level for change in self._described)

    @property
    def _described(self) -> list[Change]:
        return self.like_headline if self.headline.pooled else [self.headline]

    @property
    def broken_claims(self) -> list[str]:
        return sorted({change.claim for change in self.changes if change.claim})

    @property
    def grows_with_scale(self) -> bool:
        """The headline is surely half as large again at the most ranks as at the fewest."""
        wanted = _curve_of(self.headline)
        curve = [change for change in self.current if _curve_of(change) == wanted]
        curve.sort(key=lambda change: change.series.ranks)
        return len(curve) > 1 and curve[-1].size - curve[-1].margin >= 1.5 * curve[0].size


def _majority(names: Iterable[str | None]) -> str | None:
    counts = Counter(name for name in names if name)
    return next((name for name, count in counts.items() if 2 * count > counts.total()), None)


def _curve_of(change: Change) -> tuple[object, ...]:
    series = change.series
    return series.config, series.benchmark, series.variant, series.metric, series.params


def _launches_of(change: Change) -> tuple[object, ...]:
    return change.series.config, change.series.nodes, change.kind, change.shape


def candidates_of(
    machine: str,
    changes: list[Change],
    active_series_count: int,
    project_threshold: float | None,
    timeline: Timeline,
    failures: Failures,
    is_confirmed: Callable[[Change], bool],
) -> list[AlertCandidate]:
    evidence = {}
    for change in changes:
        with failures.isolating(change.series):
            if own := evidence_of(change, timeline):
                evidence[change] = own
    controls = [change for change in evidence if change.control]
    counts = [change for change in evidence if is_of_a_count(change)]
    by_anchors = anchor_sizes({change: own.possible for change, own in evidence.items()})
    # Series of one node count share their launches, so a host that one shows holds for them all.
    with_slow_host = defaultdict(set)
    for change in filter(slow_hosts_of, evidence):
        with_slow_host[_launches_of(change)].add((evidence[change].possible, change.is_host_proven))
    alike: defaultdict[tuple[str, Cause, str], list[Change]] = defaultdict(list)
    for change, own in evidence.items():
        with failures.isolating(change.series):
            simultaneous = [
                control for control in controls if evidence[control].possible & own.possible
            ]
            moved_by = by_anchors.get(change) or machine_size(change, simultaneous)
            has_same_work = change.is_same_code and not any(
                count.series.benchmark == change.series.benchmark
                and evidence[count].possible & own.possible
                for count in counts
            )
            cause = cause_of(change, moved_by, has_same_work)
            hosts = with_slow_host.get(_launches_of(change), ())
            proofs = [is_proven for span, is_proven in hosts if span & own.possible]
            if proofs and not change.in_batch and cause != "machine":
                cause = "machine" if any(proofs) else "unknown"
            change.machine_size = (moved_by or 0.0) if cause == "runtime" else 0.0
            alike[change.kind, cause, change.shape].append(change)

    candidates = []
    for category, similar in sorted(alike.items()):
        groups = []
        with failures.isolating(machine):
            groups = group_steps([evidence[change] for change in similar])
        for group in groups:
            members = [similar[index] for index in group.members]
            with failures.isolating(members[0].series):
                suspected = not _has_enough_evidence(
                    members, active_series_count, project_threshold
                )
                if suspected:
                    members = [change for change in members if change.fresh or is_confirmed(change)]
                if members:
                    spans = group.likeliest, group.possible
                    candidate = AlertCandidate(machine, *category, *spans, members, suspected)
                    if candidate.shape == "drift":
                        # Each series drifts from its own baseline, and the figures are of one.
                        own = evidence[candidate.headline]
                        candidate.likeliest, candidate.possible = own.likeliest, own.possible
                    candidates.append(candidate)
    return list(_with_claims_attached(candidates))


def _has_enough_evidence(group: list[Change], series_count: int, threshold: float | None) -> bool:
    """That it is larger than its threshold. Failures and claims have no size, and no rivals."""
    if not all(change.size for change in group):
        return bool(convincing([change.evidence for change in group], 1).any())
    large = [each for each in group if _exceeds(each, threshold_of(each.series, threshold))]
    rivals = rivals_in_history(np.array([change.size for change in large]), series_count)
    return bool(convincing([change.evidence for change in large], rivals).any())


def _exceeds(change: Change, threshold: float) -> bool:
    """Its neighbours give one interval, and all the commits behind its evidence give another."""
    margin = min(change.margin, Effect.of_evidence(change.size, max(change.evidence, 0)).margin)
    return change.size - margin >= math.log1p(threshold)


def _with_claims_attached(candidates: list[AlertCandidate]) -> Iterator[AlertCandidate]:
    """A claim that a step or a drift broke belongs to its alert."""
    hosts = [
        other
        for other in candidates
        if other.shape != "claim" and other.kind != "failure" and not other.suspected
    ]
    hosts.sort(
        key=lambda other: (
            other.kind != "regression",
            other.shape != "step",
            other.cause != "runtime",
        )
    )
    for candidate in candidates:
        overlapping = (other for other in hosts if other.possible & candidate.possible)
        if candidate.shape == "claim" and (host := next(overlapping, None)):
            host.changes += candidate.changes
        else:
            yield candidate


def evidence_of(change: Change, timeline: Timeline) -> Evidence | None:
    """None when the branch has moved since the change was found; its re-analysis is queued."""
    likeliest = timeline.span(change.good_commit_id, change.bad_commit_id)
    possible = timeline.span(change.surely_good_commit_id, change.surely_bad_commit_id)
    evidence = Evidence(
        change.evidence, likeliest, possible, change.in_batch, change.series.benchmark
    )
    return evidence if likeliest & possible else None
