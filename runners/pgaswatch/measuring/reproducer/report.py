"""A slowdown in Markdown, for the issue tracker of the runtime's maintainers."""

import shlex
from collections.abc import Iterator

from pgaswatch.batch.profiles.table import function_rows
from pgaswatch.batch.suite.build import Program
from pgaswatch.documents.counts import SAME_COUNT
from pgaswatch.job_documents import Comparison, Explanation
from pgaswatch.measuring.reproducer.case import Case
from pgaswatch.measuring.reproducer.commands import launch_words
from pgaswatch.system.text.secrets import mask
from pgaswatch.system.text.tables import in_markdown, markdown_table
from pgaswatch.system.text.units import format_value


def report_of(case: Case, explanation: Explanation | None) -> str:
    (base, head), moved = case.builds, case.moved
    title = f"{moved.series.label()} is {moved.describe()} in {head.label}"
    count = explanation and explanation.instructions
    measured = [moved, *([count] if count else [])]
    paragraphs = [
        [f"# {in_markdown(title)}"],
        markdown_table(
            [
                ["Series", base.label, head.label, "Change", "Launches of each"],
                *map(_measured_row, measured),
            ],
            numeric=[1, 2, 4],
        ),
        [
            "Both builds were launched in turns. Values are medians of launches, and the "
            "interval of a time is at 95%."
            + (f" {SAME_COUNT.capitalize()}." if count and count.verdict == "unchanged" else "")
        ],
        *_profile(explanation),
        ["## Versions"],
        markdown_table(_versions(case)),
        *_how_to_reproduce(case),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs) + "\n"


def _measured_row(comparison: Comparison) -> list[str]:
    values = (
        format_value(each or 0, comparison.unit) for each in (comparison.base, comparison.head)
    )
    return [
        comparison.series.label(),
        *values,
        comparison.describe(),
        str(comparison.launches),
    ]


def _profile(explanation: Explanation | None) -> Iterator[list[str]]:
    if explanation and (profile := explanation.profile):
        yield ["## Where the cost changed"]
        yield [
            f"For one operation on rank 0, by {profile.profiler}. A function's cost includes its "
            "calls into libraries other than the runtime."
        ]
        yield markdown_table(function_rows(profile), numeric=[1, 2, 3])


def _versions(case: Case) -> list[list[str]]:
    sides = [
        {
            **({} if case.config.runtime.releases else {"commit": build.commit.hash}),
            "subject": build.commit.subject,
            **build.runtime,
            **build.dependencies,
            "compiler": build.compiler or "",
            **{name: str(value) for name, value in case.machine.items()},
        }
        for build in case.builds
    ]
    rows = [["", *(build.label for build in case.builds)]]
    for name in {**sides[0], **sides[1]}:
        old, new = (mask(side.get(name, ""))[:1_000] for side in sides)
        rows.append([name, old, "the same" if new == old else new])
    return rows


def _how_to_reproduce(case: Case) -> Iterator[list[str]]:
    program = case.builds[1].programs[case.launch.program]
    if isinstance(program, Program):
        launcher = program.launcher.name if program.launcher else ""
        command = shlex.join(map(mask, launch_words(case, launcher, program.path.name)))
        yield ["## To reproduce"]
        yield [
            "Unpack the reproducer and run `reproducer/reproduce.sh`. It builds both versions and "
            "the benchmark, and launches each like this:"
        ]
        yield [f"    {line}" for line in command.splitlines()]
