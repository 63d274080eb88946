"""Says why a series moved: whether its instruction count did, and in which functions."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.batch.profiles.changed_code import (
    SOURCE_SUFFIXES,
    ChangedCode,
    changed_code,
    product_of,
)
from pgaswatch.batch.profiles.difference import difference
from pgaswatch.batch.profiles.stacks import BuildProfile
from pgaswatch.batch.profiling import read_profile
from pgaswatch.batch.suite.catalogue import suite_folder
from pgaswatch.batch.suite.commands import Command
from pgaswatch.documents.counts import SAME_COUNT
from pgaswatch.documents.profiles import MAX_CHANGED_FILES, ChangedFile, Profile, describe_leading
from pgaswatch.documents.runs import MAX_MESSAGE_LENGTH, Commit
from pgaswatch.errors import PgaswatchError
from pgaswatch.job_documents import Comparison, Explanation, JobResult
from pgaswatch.measuring.history.repository import Repository
from pgaswatch.measuring.workflows.ends import (
    accounts_for,
    compare_ends,
    compare_its_count,
    largest_change,
)
from pgaswatch.measuring.workflows.reruns import Rerun
from pgaswatch.system.text.progress import log

# perf's noise would hide where a smaller slowdown is.
_SMALLEST_FOR_SAMPLING = 0.25
_MOST_FILES_TO_PARSE = 150


def explain(rerun: Rerun, base: Commit, head: Commit) -> JobResult:
    """Has no explanation if no series moved."""
    ends = compare_ends(rerun, base, head)
    moved = largest_change(ends, "regression") or largest_change(ends, "improvement")
    if moved is None:
        return ends
    log(ends.summary)
    focused, history = rerun.focused_on(moved), rerun.context.history
    files = history.changed_files(base, head) if isinstance(history, Repository) else []
    files.sort(key=lambda file: -file[1] - file[2])
    count = compare_its_count(focused, base, head)
    if count and accounts_for(count, moved) and (moved.slowdown or 0) < _SMALLEST_FOR_SAMPLING:
        focused = rerun.focused_on(count)
    explanation = Explanation(
        series=moved.series,
        instructions=count,
        changed_files=[
            ChangedFile(path=path[-200:], added=added, removed=removed)
            for path, added, removed in files[:MAX_CHANGED_FILES]
        ],
        changed_file_count=len(files),
    )
    try:
        explanation.profile = profile_of(focused, base, head, [path for path, _, _ in files])
    except PgaswatchError as error:
        explanation.why_no_profile = str(error)[:MAX_MESSAGE_LENGTH]
    names = f"{history.name_of(head)} against {history.name_of(base)}"
    summary = f"{names}: {'; '.join(_findings(moved, explanation))}."
    return ends.model_copy(update={"summary": summary, "explanation": explanation})


def _findings(moved: Comparison, explanation: Explanation) -> list[str]:
    findings = [f"{moved.series.label()} is {moved.describe()}"]
    if (count := explanation.instructions) and count.verdict == "unchanged":
        findings.append(SAME_COUNT)
    elif count and count.verdict != "unclear":
        findings.append(f"it went from {count.base:,.0f} to {count.head:,.0f} instructions")
    if explanation.profile and (leading := explanation.profile.leading()):
        findings.append(describe_leading(leading))
    return findings


def profile_of(focused: Rerun, base: Commit, head: Commit, paths: Sequence[str] = ()) -> Profile:
    """`paths` are the files that changed between them."""
    context = focused.context
    name = f"{focused.name}-{'counts-' if focused.counts else ''}profile"
    if not (folders := context.batches.named(name)):
        builds = focused.build([base, head])
        launch = focused.launches[0]
        if any(
            isinstance(build, BuiltCommit) and isinstance(build.programs[launch.program], Command)
            for build in builds
        ):
            raise PgaswatchError(
                "a command of suite.commands cannot be profiled, since only it knows what it "
                "times; write it as a family in suite.folders"
            )
        folders = focused.create(name, "profile", builds, turns=8)
    log("profiling both builds")
    [outcome] = context.run_batches(folders)
    launched = [each.launching for each in outcome.measurements if each.is_whole]
    if len(launched) < 2:
        raise PgaswatchError(f"the profiled launches did not finish: {outcome.cut_short}")
    profiles = [read_profile(folders[0].logs_of(launching)) for launching in launched]
    if profiles[0].profiler != profiles[1].profiler:
        raise PgaswatchError("perf could record only one of the two builds")
    roots = [context.workspace.source, suite_folder().parent]

    def shown_path(path: str) -> str:
        """A full path would tell nothing, and would show the folders of the runner's machine."""
        file = PurePosixPath(path)
        root = next((root for root in roots if file.is_relative_to(root)), file.parent)
        return str(file.relative_to(root))

    changes: list[list[ChangedCode]] = [[], []]
    if isinstance(context.history, Repository):
        changes = _changed_code(context.history, base, head, _worth_parsing(paths, profiles))
    return difference(profiles, changes, shown_path)


def _worth_parsing(paths: Sequence[str], profiles: Sequence[BuildProfile]) -> list[str]:
    """First those that the profiles name. Any other may hold a function with no line numbers."""
    frames = {frame for profile in profiles for stack, _ in profile.stacks for frame in stack}
    named = {PurePosixPath(frame.file).name for frame in frames if frame.file}
    sources = [path for path in paths if path.endswith(SOURCE_SUFFIXES)]
    sources.sort(key=lambda path: product_of(path) not in named)
    return sources[:_MOST_FILES_TO_PARSE]


def _changed_code(
    repository: Repository, base: Commit, head: Commit, paths: Sequence[str]
) -> list[list[ChangedCode]]:
    old: list[ChangedCode] = []
    new: list[ChangedCode] = []
    for path in paths:
        diff = repository.diff(base, head, path)
        old += changed_code(path, repository.source(base, path), diff, is_new=False)
        new += changed_code(path, repository.source(head, path), diff, is_new=True)
    return [old, new]
