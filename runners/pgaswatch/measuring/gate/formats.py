"""A comparison as a table, as Markdown and as JUnit XML."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pgaswatch.job_documents import Comparison, JobResult
from pgaswatch.statistics.experiments.verdicts import may_be_slower, probably_slower
from pgaswatch.system.text.causes import cause_in
from pgaswatch.system.text.decoding import printable
from pgaswatch.system.text.tables import in_markdown, markdown_table, plain_table
from pgaswatch.system.text.units import format_value

EXIT_STATUSES = {"broke": 1, "regression": 1, "unclear": 4}
_HEADINGS = ["Verdict", "Series", "Base", "Head", "Change (95% interval)"]


def as_table(result: JobResult, with_unchanged: bool = False) -> str:
    lines = plain_table(_rows(_shown(result, with_unchanged)))
    if not lines:
        return "\n".join(map(printable, result.summary.splitlines()))
    return "\n".join([*lines, "", printable(result.summary)])


def as_markdown(result: JobResult, with_unchanged: bool = False) -> str:
    lines = series_in_markdown(_shown(result, with_unchanged))
    return "\n".join([in_markdown(result.summary), "", *lines]).strip()


def series_in_markdown(comparisons: Sequence[Comparison]) -> list[str]:
    return markdown_table(_rows(comparisons), numeric=[2, 3])


def as_junit(result: JobResult, with_unchanged: bool = True) -> str:
    """Every series is a test case, changed or not."""
    suite = Element("testsuite", name="pgaswatch")
    in_doubt = probably_slower(result.comparisons)
    for comparison in result.comparisons:
        case = SubElement(
            suite,
            "testcase",
            classname=printable(comparison.series.benchmark),
            name=printable(comparison.series.label()),
        )
        if comparison.verdict in ("broke", "regression") or comparison in in_doubt:
            SubElement(
                case, "failure", type=comparison.verdict, message=printable(_change(comparison))
            )
        elif comparison.verdict == "unclear":
            SubElement(case, "skipped", message=f"too noisy to tell: {_change(comparison)}")
        else:
            SubElement(case, "system-out").text = _change(comparison)
    if not result.comparisons:
        case = SubElement(suite, "testcase", classname="runtime", name="build")
        if result.verdict == "broke":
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


FORMATS: dict[str, Callable[[JobResult, bool], str]] = {
    "table": as_table,
    "markdown": as_markdown,
    "junit": as_junit,
}


def _shown(result: JobResult, with_unchanged: bool) -> list[Comparison]:
    return [each for each in result.comparisons if with_unchanged or is_notable(each)]


def _rows(comparisons: Sequence[Comparison]) -> list[list[str]]:
    rows = [
        [
            comparison.verdict,
            comparison.series.label(),
            _level(comparison.base, comparison),
            _level(comparison.head, comparison),
            _change(comparison),
        ]
        for comparison in comparisons
    ]
    return [_HEADINGS, *rows] if rows else []


def is_notable(comparison: Comparison) -> bool:
    if comparison.verdict == "unclear":
        return may_be_slower(comparison)
    return comparison.verdict != "unchanged"


def _level(value: float | None, comparison: Comparison) -> str:
    return "-" if value is None else format_value(value, comparison.unit)


def _change(comparison: Comparison) -> str:
    if comparison.verdict == "broke":
        return cause_in(comparison.message) or "no timing"
    return comparison.describe()
