"""Names the functions whose machine code differs in two builds, and the commits behind them."""

import subprocess
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise

from pgaswatch.batch.machine_code.graph import CodeGraph
from pgaswatch.batch.machine_code.installation import Installation
from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.batch.profiles.changed_code import (
    SOURCE_SUFFIXES,
    changed_code,
    unscoped,
    with_callers,
)
from pgaswatch.batch.profiles.symbols import readable
from pgaswatch.batch.suite.build import Program
from pgaswatch.documents.code_changes import (
    MAX_CHANGED_SYMBOLS,
    MAX_TOUCHING_COMMITS,
    ChangedSymbol,
    CodeChanges,
)
from pgaswatch.documents.runs import Commit
from pgaswatch.errors import PgaswatchError
from pgaswatch.job_documents import JobResult, SeriesName
from pgaswatch.measuring.history.repository import Repository
from pgaswatch.measuring.workflows.ends import largest_change
from pgaswatch.measuring.workflows.reruns import Rerun
from pgaswatch.measuring.workflows.selection import launches_for
from pgaswatch.system.text.progress import log

_MOST_FILES_TO_PARSE = 150


def with_code_changes(rerun: Rerun, result: JobResult, base: Commit, head: Commit) -> JobResult:
    """For the series that moved most, or else for the first that was suspected."""
    moved = largest_change(result, "regression") or largest_change(result, "improvement")
    series = next((each.series for each in (moved, *rerun.suspects) if each), None)
    history = rerun.context.history
    if series is None or result.verdict == "broke" or not isinstance(history, Repository):
        return result
    try:
        changes = _code_changes(rerun, history, series, base, head)
    except (subprocess.CalledProcessError, PgaswatchError) as error:
        log(f"the two builds' code cannot be compared: {error}")
        return result
    if not (changes and moved):
        return result.model_copy(update={"code_changes": changes})
    summary = f"{result.summary} {changes.describe()}"
    return result.model_copy(update={"code_changes": changes, "summary": summary})


def _code_changes(
    rerun: Rerun, repository: Repository, series: SeriesName, base: Commit, head: Commit
) -> CodeChanges | None:
    launches = launches_for([series], rerun.launches, rerun.context.config)
    builds = [each for each in rerun.build([base, head]) if isinstance(each, BuiltCommit)]
    fingerprints = [own for each in builds if (own := each.fingerprints.get(series.benchmark))]
    if not launches or len(fingerprints) < 2:
        return None
    env, graphs, is_shuffled = rerun.context.build_env, [], True
    for build in builds:
        program = build.programs[launches[0].program]
        if not (isinstance(program, Program) and program.prefix):
            return None
        installation = Installation.read(program.prefix.folder, build.commit.hash, env)
        graphs.append(installation.load(program.path).graph)
        is_shuffled &= program.is_static
    symbols = _differing(graphs, series.variant)
    names, edited = (
        readable(symbols, env),
        edits_between(repository, [base, *repository.descent(base, head)]),
    )
    # A template's instances and a function's copies share a name.
    changed = {
        names[symbol]: ChangedSymbol(
            name=names[symbol] or symbol[:200],
            is_data=not all(graph.is_function(symbol) for graph in graphs),
            commits=edited[unscoped(names[symbol])][:MAX_TOUCHING_COMMITS],
        )
        for symbol in symbols
    }
    return CodeChanges(
        symbols=sorted(changed.values(), key=lambda each: not each.commits)[:MAX_CHANGED_SYMBOLS],
        count=len(changed),
        is_same=fingerprints[0].reachable == fingerprints[1].reachable,
        is_shuffled=is_shuffled,
    )


def _differing(graphs: Sequence[CodeGraph], variant: str) -> list[str]:
    """The nearest to the variant first."""
    old, new = (graph.reachable() for graph in graphs)
    ordered = dict.fromkeys([*graphs[1].nearest_to(variant), *new, *old])
    return [symbol for symbol in ordered if old.get(symbol) != new.get(symbol)]


def edits_between(repository: Repository, line: Sequence[Commit]) -> defaultdict[str, list[str]]:
    """The commits that edit each function, oldest first, by its name without scope."""
    edits = (
        (old, new, path)
        for old, new in pairwise(line)
        for path, _, _ in repository.changed_files(old, new)
        if path.endswith(SOURCE_SUFFIXES)
    )
    found: defaultdict[str, list[str]] = defaultdict(list)
    for old, new, path in islice(edits, _MOST_FILES_TO_PARSE):
        source, diff = repository.source(new, path), repository.diff(old, new, path)
        edited = {each.function for each in changed_code(path, source, diff, is_new=True)} - {""}
        for function in with_callers(source, edited):
            if new.hash not in found[function]:
                found[function].append(new.hash)
    return found
