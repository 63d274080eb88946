"""The build and launch commands of a case, as the shell file that reproduce.sh reads."""

import os
from collections.abc import Iterator, Mapping
from shlex import quote

from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.catalogue import suite_folder
from pgaswatch.batch.suite.counting import COUNT_ARGUMENT, without_avx512
from pgaswatch.measuring.history.credentials import without_credentials
from pgaswatch.measuring.reproducer.case import Case
from pgaswatch.system.programs import BUNDLED_TOOLS
from pgaswatch.system.runtimes.registry import find_wrapper
from pgaswatch.system.text.redaction import is_setting
from pgaswatch.system.text.secrets import mask

_LAUNCHER = "{launcher}"


def launch_words(case: Case, launcher: str, program: str) -> list[str]:
    launch = case.launch
    start = [
        word.replace(_LAUNCHER, launcher).replace("{ranks}", str(launch.ranks))
        for word in launch.launcher or [_LAUNCHER, "-n", "{ranks}"]
    ]
    chosen = ["--variant", case.moved.series.variant, "--series", launch.selectors[0]]
    counting = [COUNT_ARGUMENT] if launch.counts else []
    return [*start, program, "--size", case.size, *chosen, *counting]


def case_file(case: Case) -> str:
    config, moved = case.config, case.moved
    steps = [_as_built(case, step) for step in config.runtime.build]
    plain = {
        "series": moved.series.label(),
        "unit": moved.unit,
        "better": moved.better,
        "runtime": case.runtime,
        "program": case.launch.program,
    }
    # A clone that needs a password asks for it, or takes it from the reader's own git settings.
    repository, _ = without_credentials(config.runtime.repository)
    words = [_quoted(word) for word in launch_words(case, "\0launcher\0", "\0program\0")]
    command = " ".join(words).replace("\0launcher\0", "'\"$launcher\"'")
    lines = [
        "# What reproduce.sh builds and launches. Set REPOSITORY to clone from elsewhere.",
        *(f"{name}={_quoted(value)}" for name, value in plain.items()),
        f"repository=${{REPOSITORY:-{_quoted(repository)}}}",
        "build_steps=(",
        *(f"  {_quoted(step)}" for step in steps),
        ")",
        *(f"module load {_quoted(module)}" for module in config.scheduler.modules),
        *([f'PATH="$PATH":{quote(str(BUNDLED_TOOLS))}'] if BUNDLED_TOOLS.is_dir() else []),
        *_exports(case, _variables(case)),
        *_side("base", case, case.builds[0]),
        *_side("head", case, case.builds[1]),
        "",
        "launch() {",
        "  " + command.replace("\0program\0", "'\"$1\"'").replace("''", "") + ' --layout "$2"',
        "}",
    ]
    return "\n".join(lines) + "\n"


def _variables(case: Case) -> dict[str, str]:
    """The runner's defaults, under the settings that it inherited, under the config's."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if is_setting(name) and not name.endswith("PATH")
    }
    variables = {**case.defaults, **inherited, **case.config.environment}
    return {name: _as_built(case, value) for name, value in variables.items()}


def _exports(case: Case, variables: Mapping[str, str | None]) -> Iterator[str]:
    for name, value in variables.items():
        if value is not None and is_setting(name):
            yield f"export {name}={_quoted(value)}"
        elif name in case.config.environment:
            yield f"# {name} was set too. Its value is left out, since it may be secret."


def _side(side: str, case: Case, build: BuiltCommit) -> Iterator[str]:
    program = build.programs[case.launch.program]
    assert isinstance(program, Program)
    assert program.prefix
    prefix = program.prefix.folder
    wrapper = find_wrapper(program.runtime, str(prefix / "bin"))
    yield f"\nchoose_{side}() {{"
    yield f"  name={_quoted(build.label)}"
    if case.config.runtime.releases:
        yield f"  commit= prefix=${{{side.upper()}_PREFIX:-{_quoted(str(prefix))}}}"
    else:
        yield f"  commit={build.commit.hash} prefix=$PWD/work/{side}/prefix"
    yield f"  wrapper={quote(wrapper.name if wrapper else '')}"
    if program.launcher and program.launcher.is_relative_to(suite_folder()):
        yield f"  launcher=$PWD/benchmarks/{program.launcher.relative_to(suite_folder())}"
    elif program.launcher:
        yield f"  launcher=$prefix/bin/{quote(program.launcher.name)}"
    yield from (f"  {line}" for line in _exports(case, build.variables))
    yield "}"


def _as_built(case: Case, text: str) -> str:
    return without_avx512(text) if case.launch.counts else text


def _quoted(text: str) -> str:
    return quote(mask(text))
