"""A pull request's comment and commit status, from CI or from the service."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from pgaswatch.batch.profiles.table import function_rows
from pgaswatch.client.forges.forge import Status, StatusState
from pgaswatch.client.forges.texts import folded
from pgaswatch.documents.profiles import describe_leading
from pgaswatch.job_documents import JobResult, JobState
from pgaswatch.measuring.gate.formats import is_notable, series_in_markdown
from pgaswatch.system.text.tables import in_markdown, markdown_table

WITHOUT_FIGURES = "The project is private, so its figures are not posted here."
_MOST_UNFOLDED_SERIES = 5
_LONGEST_SENTENCE = 600
_END_OF_SENTENCE = re.compile(r"(?<=\.) (?=[A-Z0-9])")
# The worst first, each with its status and its words.
_OUTCOMES: dict[str, tuple[StatusState, str]] = {
    "broke": ("failure", "Something broke."),
    "regression": ("failure", "Something is slower."),
    "unclear": ("failure", "Something is probably slower."),
    "running": ("pending", "Running."),
    "queued": ("pending", "Waiting for an agent."),
    "failed": ("error", "No verdict."),
    "cancelled": ("error", "Cancelled."),
    "improvement": ("success", "Something is faster, and nothing is shown to be slower."),
    "unchanged": ("success", "Nothing is shown to be slower."),
}


@dataclass(frozen=True)
class Measurement:
    """One comparison of a pull request, as far as it has come."""

    place: str
    state: JobState
    cause: str = ""
    """Why it waits, or has no verdict."""
    result: JobResult | None = None
    url: str | None = None

    @property
    def outcome(self) -> str:
        outcome = self.result.verdict if self.result and self.state == "done" else self.state
        return outcome if outcome in _OUTCOMES else "failed"

    def sentences(self, *, has_figures: bool = True) -> list[str]:
        """Only the first line of a message, since a build's log may follow."""
        words = _OUTCOMES[self.outcome][1]
        if not has_figures or self.state == "running":
            return [words]
        if self.result and self.state == "done":
            found = _END_OF_SENTENCE.split(self.result.summary.partition("\n")[0])
            return [each[:_LONGEST_SENTENCE] for each in found]
        cause = self.cause.partition("\n")[0][:_LONGEST_SENTENCE].rstrip(".")
        return [f"{words[:-1]}: {cause}." if cause else words]


def worst_first(measurements: Sequence[Measurement]) -> list[Measurement]:
    return sorted(measurements, key=lambda each: list(_OUTCOMES).index(each.outcome))


def status_of(measurements: Sequence[Measurement], *, has_figures: bool) -> Status:
    worst = worst_first(measurements)[0]
    sentence = worst.sentences(has_figures=has_figures)[0]
    return Status(_OUTCOMES[worst.outcome][0], sentence, worst.url)


def comment_on(
    head: str, measurements: Sequence[Measurement], notes: Sequence[str] = (), *, has_figures: bool
) -> str:
    """`notes` are Markdown. The folds come last, since a long comment loses its end."""
    ordered = worst_first(measurements)
    paragraphs = [each for one in ordered for each in _unfolded(head, one, has_figures)]
    paragraphs[1:1] = notes
    if has_figures:
        paragraphs += [fold for each in ordered for fold in _folds(each)]
    elif any(each.result for each in ordered):
        paragraphs.append(WITHOUT_FIGURES)
    return "\n\n".join(paragraphs)


def link(words: str, url: str) -> str:
    return f"[{words}]({quote(url, safe=':/?=&%#[]')})"


def _unfolded(head: str, measurement: Measurement, has_figures: bool) -> Iterator[str]:
    first, *others = measurement.sentences(has_figures=has_figures)
    yield f"**{in_markdown(first)}**"
    if has_figures and (result := measurement.result):
        moved = list(filter(is_notable, result.comparisons))[:_MOST_UNFOLDED_SERIES]
        if moved:
            yield "\n".join(series_in_markdown(moved))
        profile = result.explanation and result.explanation.profile
        if profile and (leading := profile.leading()):
            clause = describe_leading(leading)
            others.insert(0, f"{clause[0].upper()}{clause[1:]}.")
        if others:
            yield in_markdown(" ".join(others))
    where = f" on {in_markdown(measurement.place)}" if has_figures and measurement.place else ""
    details = f" {link('Details', measurement.url)}" if measurement.url else ""
    yield f"Commit {head[:7]}{where}.{details}"


def _folds(measurement: Measurement) -> Iterator[str]:
    if not (result := measurement.result):
        return
    place = f"On {in_markdown(measurement.place)}:"
    if result.explanation and (profile := result.explanation.profile):
        series = in_markdown(result.explanation.series.label())
        table = markdown_table(function_rows(profile), numeric=[1, 2, 3])
        yield folded("Where the cost changed", [f"{place} {series}.", "", *table])
    moved = list(filter(is_notable, result.comparisons))
    unmoved = [each for each in result.comparisons if not is_notable(each)]
    if rest := [*moved[_MOST_UNFOLDED_SERIES:], *unmoved]:
        yield folded(f"{len(rest)} more series", [place, "", *series_in_markdown(rest)])
