"""A comparison as a table, as Markdown and as JUnit XML."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pgaswatch.experiments.comparison import VERDICT_THRESHOLD
from pgaswatch.experiments.wording import describe_change
from pgaswatch.job_documents import Comparison, JobResult
from pgaswatch.text.decoding import printable

FAILING = ("broke", "regression")
_HEADINGS = ["Verdict", "Series", "Base", "Head", "Change (95% interval)"]


def as_table(result: JobResult) -> str:
    rows = [[printable(cell) for cell in row] for row in _rows(result)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, "", printable(result.summary)] if rows else [result.summary])


def as_markdown(result: JobResult) -> str:
    lines = ["| " + " | ".join(map(_literally, row)) + " |" for row in _rows(result)]
    if lines:
        lines[1:1] = ["|---|---|--:|--:|---|"]
    return "\n".join([_literally(result.summary), "", *lines]).strip()


def as_junit(result: JobResult) -> str:
    suite = Element("testsuite", name="pgaswatch")
    for comparison in result.comparisons:
        case = SubElement(
            suite,
            "testcase",
            classname=printable(comparison.series.benchmark),
            name=printable(comparison.series.label()),
        )
        if comparison.verdict in FAILING:
            SubElement(
                case, "failure", type=comparison.verdict, message=printable(_change(comparison))
            )
        elif comparison.verdict == "unclear":
            SubElement(case, "skipped", message=f"too noisy to tell: {_change(comparison)}")
        else:
            SubElement(case, "system-out").text = _change(comparison)
    if not result.comparisons:
        case = SubElement(suite, "testcase", classname="runtime", name="build")
        SubElement(case, "failure", type=result.verdict, message=printable(result.summary))
    suite.set("tests", str(len(suite)))
    suite.set("failures", str(len(suite.findall("*/failure"))))
    suite.set("skipped", str(len(suite.findall("*/skipped"))))
    SubElement(suite, "system-out").text = printable(result.summary)
    root = Element("testsuites")
    root.append(suite)
    indent(root)
    document: bytes = tostring(root, encoding="us-ascii", xml_declaration=True)
    return document.decode()


FORMATS: dict[str, Callable[[JobResult], str]] = {
    "table": as_table,
    "markdown": as_markdown,
    "junit": as_junit,
}


def _rows(result: JobResult) -> list[list[str]]:
    rows = [
        [
            comparison.verdict,
            comparison.series.label(),
            _level(comparison.base, comparison),
            _level(comparison.head, comparison),
            _change(comparison),
        ]
        for comparison in result.comparisons
        if comparison.verdict != "unchanged"
        and (comparison.verdict != "unclear" or (comparison.slowdown or 0) >= VERDICT_THRESHOLD)
    ]
    return [_HEADINGS, *rows] if rows else []


def _level(value: float | None, comparison: Comparison) -> str:
    return "-" if value is None else f"{value:.4g} {comparison.unit}"


def _change(comparison: Comparison) -> str:
    if comparison.verdict == "broke":
        return (comparison.message or "no timing").partition("\n")[0]
    return describe_change(comparison)


def _literally(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#@!$]", r"\\\g<0>", printable(text))
