"""Writes an alert's one-sentence summary."""

from collections.abc import Iterable, Sequence

from pgaswatch.documents.counts import SAME_COUNT
from pgaswatch.documents.profiles import describe_leading
from pgaswatch.documents.runs import BENCHMARK_FACT_PREFIX, DATED_LABEL, HOSTS_KEY
from pgaswatch.statistics.constants import LARGE_CHANGE
from pgaswatch.system.text.changes import describe_ratio, describe_size, simple_fraction
from pgaswatch.system.text.units import format_value, is_bytes, is_used_up, words_for_change
from pgaswatch_server.alerts.grouping.active_series import ActiveSeries
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.schemas import BuildChanges
from pgaswatch_server.detection.hosts import slow_hosts_of
from pgaswatch_server.detection.schemas import OnNodeKind, Rate
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.commits import Commit

_MOST_NAMED = 3
_RERUNS: dict[str | None, str] = {
    "confirmed": "and a re-run confirmed it",
    "not_reproduced": "but a re-run did not reproduce it",
}


def summarise(
    candidate: AlertCandidate,
    good: Commit,
    bad: Commit,
    active: ActiveSeries,
    dependencies: BuildChanges,
    is_one_node_unaffected: bool = False,
    layer: str | None = None,
) -> str:
    """Its figures, phase and scale are those of one benchmark. The others are only named."""
    who, headline = _who(candidate, good, bad), candidate.headline
    if headline.branch:
        who += f" on the branch {_short(headline.branch, 72)}"
    claims = _listed(f"“{name}”" for name in candidate.broken_claims)
    versions = _new_versions(dependencies)
    if headline.shape == "claim":
        return f"{', '.join([f'{who} broke the claim {claims}', *versions])}: {headline.message}."
    benchmark, alike = headline.series.benchmark, candidate.like_headline
    if headline.kind == "failure":
        verb, _, cause = (headline.message or "").partition(": ")
        alike = [change for change in alike if (change.message or "").startswith(verb)]
        made = "may have made" if candidate.suspected else "made"
        how = f"{verb}{_how_often(headline)} {_scale(alike, active)}"
        what = ", ".join([f"{who} {made} {benchmark} {how}", *versions])
        what += f", {_RERUNS[candidate.rerun]}" if candidate.rerun in _RERUNS else ""
        return f"{what}: {_short(cause, 200).rstrip('.')}{_the_rest(candidate)}."

    # If the two builds are equally fast in a re-run, that speaks for the machine as the cause.
    was_refuted = candidate.rerun == "not_reproduced" and candidate.cause == "runtime"
    # A commit may have come together with the host, until a re-run rules that out.
    may_be_commit = bool(_slow_hosts(candidate)) and candidate.rerun != "not_reproduced"
    made = "may have made" if candidate.suspected or was_refuted or may_be_commit else "made"
    scale = (is_one_node_unaffected and _node_scale(alike, active)) or _scale(alike, active)
    clauses = [f"{who} {made} {_what(headline, alike, scale)}", *_node_kinds(headline)]
    if layer:
        clauses.append(f"in {layer}")
    if is_one_node_unaffected:
        clauses.append("with one node unaffected")
    if headline.machine_size:
        clauses.append(
            "beyond what the machine did to the controls"
            if headline.anchor_size is None
            else "beyond what the machine did"
        )
    if candidate.grows_with_scale:
        clauses.append("growing with scale")
    places = [f"in the {candidate.phase} phase"] if candidate.phase else []
    places += [f"on level {candidate.level}"] if candidate.level else []
    if places:
        clauses.append(" ".join(places))
    if claims:
        clauses.append(f"breaking the claim {claims}")
    if headline.pooled:
        clauses.append(f"on average over {len(alike)} series")
    clauses += versions
    if candidate.rerun == "not_reproduced" and not was_refuted:
        clauses.append("and a re-run found the commits not to blame")
    elif candidate.rerun in _RERUNS:
        clauses.append(_RERUNS[candidate.rerun])
    example = "" if headline.pooled else f": {_example(headline, alike)}"
    return f"{', '.join(clauses)}{example}{_why(candidate)}{_the_rest(candidate)}."


def joined(summaries: Sequence[tuple[str, bool]]) -> str:
    """One sentence for merged alerts. Each summary comes with whether its part is fixed."""
    first, *others = (f"{text[:-1]}{' (since fixed)' * is_fixed}" for text, is_fixed in summaries)
    return "; also, ".join([first, *(text[0].lower() + text[1:] for text in others)]) + "."


def seemingly_undone(summary: str, commit: Commit) -> str:
    name = _short(commit.short_name, 72)
    return (
        f"{summary[:-1]}; it seems to have recovered at {name}, which later commits must confirm."
    )


def _why(candidate: AlertCandidate) -> str:
    findings = [SAME_COUNT] if candidate.is_same_count else []
    if candidate.explanation and candidate.explanation.functions:
        findings.append(describe_leading(candidate.explanation.functions))
    return "".join(f"; {finding}" for finding in findings)


def _the_rest(candidate: AlertCandidate) -> str:
    current, total = candidate.current, len(candidate.leading)
    benchmarks = {change.series.benchmark for change in current}
    if recovered := total - len(current):
        have = "has" if recovered == 1 else "have"
        own = candidate.headline.series.benchmark
        clause = f"; {recovered} of {total} series {have} recovered"
        if all(change.series.benchmark == own for change in candidate.leading):
            return clause
        return f"{clause}, and what remains is in {_listed([own, *sorted(benchmarks - {own})])}"
    others = _listed(sorted(benchmarks - {candidate.headline.series.benchmark}))
    return (
        f"; it also {'broke' if candidate.kind == 'failure' else 'affected'} {others}"
        if others
        else ""
    )


def _who(candidate: AlertCandidate, good: Commit, bad: Commit) -> str:
    if hosts := _slow_hosts(candidate):
        named = _listed((_short(host, 64) for host in hosts), "or")
        if candidate.kind == "failure":
            return f"A faulty host ({named}, which every failed launch had)"
        subject = "A slow host" if candidate.kind == "regression" else "Leaving a slow host"
        return f"{subject} ({named}, which every slow launch had)"
    old, new = (_short(commit.short_name, 72) for commit in (good, bad))
    is_drift, is_exact = candidate.shape == "drift", _is_exact(candidate, good, bad)
    if candidate.cause == "runtime":
        return _commits(candidate, good, bad)
    when = f"since {old}" if is_drift else f"at {new}" if is_exact else f"in {old}..{new}"
    if candidate.cause == "layout":
        return f"Layout or noise {when}, where the code is the same,"
    outside = _outside_cause(candidate)
    if candidate.cause == "machine":
        return f"{outside} {when}"
    commits = _commits(candidate, good, bad).rstrip(",")
    return f"{commits}, or {outside[0].lower()}{outside[1:]} at the same time,"


def _commits(candidate: AlertCandidate, good: Commit, bad: Commit) -> str:
    noun, is_exact = "release" if bad.is_label else "commit", _is_exact(candidate, good, bad)
    old, new = (_short(commit.short_name, 72) for commit in (good, bad))
    if candidate.shape == "drift":
        what = "speed-up" if candidate.kind == "improvement" else "slowdown"
        series = candidate.headline.series
        what = "change" if is_bytes(series.unit) or is_used_up(series.unit, series.metric) else what
        return f"A gradual {what} over the {len(candidate.possible)} {noun}s since {old}"
    if bad.is_label and new.startswith(DATED_LABEL):
        first, last = (name.removeprefix(DATED_LABEL) for name in (old, new))
        return f"A change on {last}" if is_exact else f"A change between {first} and {last}"
    if not is_exact:
        return f"A {noun} in {old}..{new}"
    subject = f" (“{_short(bad.subject, 72)}”)" if bad.subject.strip() and not bad.is_label else ""
    named = f"{'Release' if bad.name else 'Commit'} {new}{subject}"
    if not (inner := candidate.inside_merge):
        return named
    if inner.count > 1:
        return f"A commit in {inner.good.hash[:7]}..{inner.bad.hash[:7]}, merged in {new},"
    return f"Commit {inner.bad.hash[:7]} (“{_short(inner.bad.subject, 72)}”), merged in {new},"


def _slow_hosts(candidate: AlertCandidate) -> list[str]:
    """Batches of several node counts may each name some. The true one is among those of all."""
    if candidate.cause == "runtime":
        return []
    named = [set(hosts) for change in candidate.changes if (hosts := slow_hosts_of(change))]
    return sorted(set.intersection(*named)) if named else []


def _is_exact(candidate: AlertCandidate, good: Commit, bad: Commit) -> bool:
    """The history may have gaps, so only git's own link shows that no commit lies between."""
    return len(candidate.possible) == 1 and (
        good.hash in bad.parents if bad.parents else bad.is_label
    )


def _new_versions(dependencies: BuildChanges) -> list[str]:
    """A clause, if any version is known on both sides."""
    versions = _listed(
        f"{name} ({_short(old, 40)} to {_short(new, 40)})"
        for name, (old, new) in dependencies.items()
        if old and new
    )
    return [f"with a new version of {versions}"] if versions else []


def _short(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _outside_cause(candidate: AlertCandidate) -> str:
    facts = {
        key: values
        for change in candidate.changes
        for key, values in change.environment_changes.items()
    }
    of_machine = [
        "the launches had other hosts" if key == HOSTS_KEY else f"{key} went from {old} to {new}"
        for key, (old, new) in facts.items()
        if not key.startswith(BENCHMARK_FACT_PREFIX)
    ]
    if candidate.is_between_batches:
        return f"A change of {candidate.machine} (an earlier build moved too)"
    if facts and not of_machine:
        return "An edit of the benchmark's own code"
    return f"A change of {candidate.machine} ({_listed(of_machine) or 'the controls moved too'})"


def _what(headline: Change, alike: list[Change], scale: str) -> str:
    benchmark = headline.series.benchmark
    use = " use" if is_used_up(headline.series.unit, headline.series.metric) else ""
    if headline.shape != "stall":
        return f"{benchmark}{use} {_how_much(headline, alike)} {scale}"
    rate = Rate.model_validate(headline.rate)
    factor = rate.factor or 1
    if rate.of == "launches":
        slower = _in_words(factor, headline)
        return f"{benchmark}{use} {slower}{_how_often(headline)} {scale}"
    longer = f"{describe_size(factor)} {'longer' if factor <= 1 + LARGE_CHANGE else 'as long'}"
    some, of = simple_fraction(rate.share)
    return f"{some} in {of} operations of {benchmark} stall {scale}, for {longer}"


def _how_often(change: Change) -> str:
    """Nothing if it is in every launch."""
    if change.rate is None or (share := Rate.model_validate(change.rate).share) == 1:
        return ""
    some, of = simple_fraction(share)
    if some == of:
        return " in nearly every launch"
    return f" in about {some} launch{'es' * (some > 1)} of {of}"


def _node_kinds(change: Change) -> list[str]:
    """A clause, if it was measured on several."""
    kinds = [OnNodeKind.model_validate(each) for each in change.node_kinds or []]
    moved = [_short(kind.name, 72) for kind in kinds if kind.has_moved]
    if len(moved) < len(kinds):
        return [f"only on nodes with {_listed(moved, 'or')}"] if moved else []
    return (
        [f"on {'both' if len(kinds) == 2 else f'all {len(kinds)}'} kinds of node"] if kinds else []
    )


def _how_much(headline: Change, alike: list[Change]) -> str:
    series, is_worse = headline.series, headline.kind == "regression"
    if not (headline.before and headline.after):
        return words_for_change(series.unit, series.metric, series.better)[not is_worse]
    # One benchmark may have times and sizes, and "up to" speaks of one of them.
    alike = [change for change in alike if _in_words(2, change) == _in_words(2, headline)]
    sizes = {describe_size(round(change.own_factor, 2)) for change in alike}
    is_largest = all(change.size <= headline.size for change in alike)
    words = _in_words(headline.own_factor ** (1 if is_worse else -1), headline)
    return f"up to {words}" if len(sizes) > 1 and is_largest and not headline.pooled else words


def _in_words(cost_ratio: float, change: Change) -> str:
    series = change.series
    return describe_ratio(cost_ratio, series.unit, metric=series.metric, better=series.better)


def _scale(changes: list[Change], active: ActiveSeries) -> str:
    moved = sorted({change.series.ranks for change in changes})
    measured = active.ranks_like(change.series for change in changes)
    if len(moved) > 1 and all(ranks in moved for ranks in measured if ranks > moved[0]):
        return f"from {_ranks(moved[:1])} up"
    if len(moved) > _MOST_NAMED + 1:
        return f"at {len(moved)} rank counts between {moved[0]} and {moved[-1]}"
    return f"at {_ranks(moved)}"


def _node_scale(changes: list[Change], active: ActiveSeries) -> str | None:
    """None unless the change shows on every measured count of nodes but one node."""
    moved = {change.series.nodes for change in changes}
    measured = active.nodes_like(change.series for change in changes)
    return f"from {min(moved)} nodes up" if measured - moved <= {1} else None


def _example(change: Change, among: list[Change]) -> str:
    series = change.series
    variant = "" if series.variant == "default" else f"{series.variant} "
    settings = [f"{key}={value}" for key, value in sorted(series.params.items())]
    if any(other.series.ranks != series.ranks for other in among):
        settings.append(_ranks([series.ranks]))
    if any(
        other.series.ranks == series.ranks and other.series.nodes != series.nodes for other in among
    ):
        settings.append("1 node" if series.nodes == 1 else f"{series.nodes} nodes")
    where = f" ({', '.join(settings)})" if settings else ""
    before, after = (
        format_value(median or 0, series.unit) for median in (change.before, change.after)
    )
    name = f"{variant}{series.metric}{where}"
    if change.shape == "stall":
        return f"the geometric mean of {name} went from {before} to {after}"
    if change.excludes_steps:
        return f"without its steps, {name} would have gone from {before} to {after}"
    return f"{name} went from {before} to {after}"


def _ranks(counts: list[int]) -> str:
    return "1 rank" if counts == [1] else f"{_listed(map(str, counts))} ranks"


def _listed(items: Iterable[str], conjunction: str = "and") -> str:
    names = list(items)
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
