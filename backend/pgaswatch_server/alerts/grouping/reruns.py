"""Applies the results of re-runs, which take precedence over the history."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from sqlalchemy.orm import Session

from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.grouping.causes import is_of_a_count
from pgaswatch_server.alerts.grouping.findings import Rerun, Reruns, confirms, key_of
from pgaswatch_server.alerts.schemas import (
    AlertExplanation,
    Bisection,
    Confirmation,
    ConfirmationVerdict,
)
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.alerts import Alert, Change

_VERDICTS: dict[str | None, ConfirmationVerdict] = {
    "regression": "confirmed",
    "unchanged": "not_reproduced",
    "improvement": "not_reproduced",
}


def reruns_near(
    session: Session,
    project_id: int,
    timeline: Timeline,
    changes: Sequence[Change],
    alerts: Sequence[Alert],
) -> Reruns:
    """Those that were queued for the alerts, or that launched the commits of the changes."""
    ids, is_covered = {alert.id for alert in alerts}, np.zeros(len(timeline.commit_ids), bool)
    for change in changes:
        span = timeline.span(change.surely_good_commit_id, change.surely_bad_commit_id)
        is_covered[span.good : span.bad] = True

    def is_wanted(alert_id: int, base: str, head: str) -> bool:
        span = timeline.span_of_hashes(base, head)
        return alert_id in ids or bool(is_covered[span.good : span.bad].any())

    return Reruns(session, project_id, is_wanted)


def with_reruns(
    candidate: AlertCandidate, reruns: Reruns, alert_id: int | None, timeline: Timeline
) -> AlertCandidate:
    """`alert_id` is that of an alert that holds nothing else, so that all its jobs apply."""
    digests = [change.series.digest for change in candidate.changes]
    about = reruns.about(digests, alert_id)
    # A series may be slower and also fail, and a re-run is about one of the two.
    is_intermittent = any(change.is_intermittent for change in candidate.leading)
    about = [rerun for rerun in about if rerun.finding.is_intermittent == is_intermittent]
    at_its_commits = [
        rerun
        for rerun in about
        if timeline.span_of_hashes(rerun.finding.base, rerun.finding.head) & candidate.possible
    ]
    if candidate.kind == "regression" or is_intermittent:
        candidate = _confirmed(candidate, at_its_commits, {*digests}, timeline)
    if inner := candidate.inside_merge:
        ends = inner.good.hash, inner.bad.hash
        at_its_commits += [each for each in about if (each.finding.base, each.finding.head) == ends]
    return _explained(candidate, sorted(at_its_commits, key=lambda rerun: rerun.job_id))


def was_confirmed(reruns: Reruns, timeline: Timeline, change: Change) -> bool:
    """Such a change stays an alert, however little evidence its history gathers."""
    span = timeline.span(change.surely_good_commit_id, change.surely_bad_commit_id)
    return change.kind != "improvement" and any(
        confirms(rerun.finding.verdict, next(iter(rerun.finding.comparisons), None))
        and timeline.span_of_hashes(rerun.finding.base, rerun.finding.head) & span
        for rerun in reruns.about([change.series.digest], None)
    )


def _confirmed(
    candidate: AlertCandidate,
    reruns: Sequence[Rerun],
    digests: Collection[bytes],
    timeline: Timeline,
) -> AlertCandidate:
    tries = [_confirmation(rerun, digests) for rerun in _of_kind(reruns, "compare")]
    if not tries:
        return candidate
    # A verdict stays until another replaces it.
    confirmation = ([each for each in tries if each.verdict in _VERDICTS.values()] or tries)[-1]
    candidate = replace(candidate, confirmation=confirmation)
    if confirmation.verdict == "not_reproduced" and candidate.cause == "unknown":
        return replace(candidate, cause="machine")
    if _is_layout(candidate, confirmation):
        return replace(candidate, cause="layout")
    if confirmation.verdict != "confirmed":
        return candidate

    tested = timeline.span_of_hashes(confirmation.base, confirmation.head)
    if bisections := [_bisection(rerun) for rerun in _of_kind(reruns, "bisect")]:
        found = [each for each in bisections if each.verdict == "found"]
        bisection = (found or [each for each in bisections if each.bad_commit] or bisections)[-1]
        tested = timeline.span_of_hashes(bisection.good_commit, bisection.bad_commit) or tested
        candidate = replace(candidate, bisection=bisection)
    likeliest = (candidate.likeliest & tested) or tested
    possible = (candidate.possible & tested) or tested
    # Both builds ran in the same environment, so the machine cannot be the cause.
    return replace(
        candidate, cause="runtime", suspected=False, likeliest=likeliest, possible=possible
    )


def _is_layout(candidate: AlertCandidate, confirmation: Confirmation) -> bool:
    """A step that holds in every layout is real, whatever the code seems to say."""
    code = confirmation.code_changes
    if not (code and code.is_same) or candidate.kind == "failure" or candidate.cause == "machine":
        return False
    holds = confirmation.verdict == "confirmed" and code.is_shuffled
    return not (holds or any(map(is_of_a_count, candidate.changes)))


def _confirmation(rerun: Rerun, digests: Collection[bytes]) -> Confirmation:
    """After a split, only the comparisons of the part's own series count."""
    finding = rerun.finding
    own = [
        each for each in finding.comparisons if rerun.digests.get(key_of(each.series)) in digests
    ]
    is_partial = 0 < len(own) < len(finding.comparisons)
    worst = next(iter(own or finding.comparisons), None)
    found = own[0].verdict if is_partial else finding.verdict
    verdict = "confirmed" if confirms(found, worst) else _VERDICTS.get(found, "unclear")
    return Confirmation(
        job_id=rerun.job_id,
        verdict="pending" if rerun.is_pending else verdict,
        base=finding.base,
        head=finding.head,
        comparison=worst,
        code_changes=finding.code_changes,
    )


def _bisection(rerun: Rerun) -> Bisection:
    finding = rerun.finding
    ending: Literal["found", "unclear"] = "found" if finding.verdict == "found" else "unclear"
    return Bisection(
        job_id=rerun.job_id,
        verdict="pending" if rerun.is_pending else ending,
        good_commit=finding.good_commit,
        bad_commit=finding.bad_commit,
        skipped=finding.skipped,
        inside_merge=finding.inside_merge,
    )


def _explained(candidate: AlertCandidate, reruns: Sequence[Rerun]) -> AlertCandidate:
    tries = _of_kind(reruns, "explain")
    if candidate.confirmation and candidate.rerun == "not_reproduced":
        tries = [each for each in tries if each.job_id > candidate.confirmation.job_id]
    if not tries:
        return candidate
    rerun = ([each for each in tries if each.finding.is_explained] or tries)[-1]
    finding = rerun.finding
    ending: Literal["explained", "unclear"] = "explained" if finding.is_explained else "unclear"
    explanation = AlertExplanation(
        job_id=rerun.job_id,
        verdict="pending" if rerun.is_pending else ending,
        functions=finding.functions if candidate.kind == "regression" else [],
        is_same_count=finding.is_same_count,
    )
    return replace(candidate, explanation=explanation, is_same_count=explanation.is_same_count)


def _of_kind(reruns: Sequence[Rerun], kind: str) -> list[Rerun]:
    return [rerun for rerun in reruns if rerun.finding.kind == kind]
