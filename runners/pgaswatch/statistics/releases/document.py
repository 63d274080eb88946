"""The release report as Markdown, or as a page that needs no other file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Literal

from pgaswatch.statistics.releases.findings import PlaceFindings
from pgaswatch.system.text.decoding import printable
from pgaswatch.system.text.tables import in_markdown, markdown_table

Form = Literal["markdown", "html"]

_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }}
body {{ max-width: 64rem; margin: 2rem auto; padding: 0 1rem }}
h1 {{ font-size: 1.6rem; line-height: 1.25 }}
p, li {{ overflow-wrap: anywhere }}
div {{ overflow-x: auto }}
table {{ border-collapse: collapse; width: 100%; min-width: 36rem }}
th, td {{ text-align: left; vertical-align: top; padding: 0.3rem 0.8rem 0.3rem 0 }}
tr {{ border-bottom: 1px solid #8884 }}
</style>
{body}
</html>
"""


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Table:
    rows: Sequence[Mapping[str, str]]

    @property
    def lines(self) -> list[list[str]]:
        return [list(self.rows[0]), *(list(row.values()) for row in self.rows)]


@dataclass(frozen=True)
class Items:
    texts: Sequence[str]


Block = Heading | Table | Items | str


def title_of(base: str, head: str) -> str:
    return f"Performance of {head} against {base}"


def blocks_of(place: PlaceFindings, alerts: Mapping[int, str] | None = None) -> Iterator[Block]:
    """`alerts` has the range of commits of each. Without a server there are none."""
    yield Heading(2, place.describe())
    yield from filter(None, [place.summary, place.to_settle])
    for heading, findings in groupby(place.findings, key=lambda finding: finding.heading):
        rows = []
        for finding in findings:
            rows.append(finding.row())
            if alerts is not None:
                behind = "; ".join(f"alert {each}, {alerts[each]}" for each in finding.alerts)
                rows[-1]["Alerts and commits"] = behind or "no alert"
        yield from (Heading(3, heading), Table(rows))


def write(title: str, blocks: Sequence[Block], form: Form) -> str:
    whole = [Heading(1, title), *blocks]
    if form == "html":
        return _PAGE.format(title=_text(title), body="\n".join(map(_as_html, whole)))
    return "\n\n".join(map(_as_markdown, whole)) + "\n"


def _as_markdown(block: Block) -> str:
    if isinstance(block, Heading):
        # It is pasted under the title of an issue or of release notes.
        return f"{'#' * (block.level + 1)} {in_markdown(block.text)}"
    if isinstance(block, Table):
        return "\n".join(markdown_table(block.lines))
    if isinstance(block, Items):
        return "\n".join(f"- {in_markdown(text)}" for text in block.texts)
    return in_markdown(block)


def _as_html(block: Block) -> str:
    if isinstance(block, Heading):
        return _tagged(f"h{block.level}", [block.text])
    if isinstance(block, Table):
        titles, *rows = block.lines
        lines = [_tagged("th", titles), *(_tagged("td", row) for row in rows)]
        return f"<div><table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table></div>"
    if isinstance(block, Items):
        return f"<ul>{_tagged('li', block.texts)}</ul>"
    return _tagged("p", [block])


def _tagged(tag: str, texts: Sequence[str]) -> str:
    return "".join(f"<{tag}>{_text(text)}</{tag}>" for text in texts)


def _text(text: str) -> str:
    return escape(printable(text))
