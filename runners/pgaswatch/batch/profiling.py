"""Launches a program under a profiler, and keeps the profile beside the launch's logs."""

from collections.abc import Callable
from pathlib import Path

from pgaswatch.batch.profiles.recording import choose_profiler, read_recording
from pgaswatch.batch.profiles.stacks import BuildProfile
from pgaswatch.batch.suite.build import Program
from pgaswatch.documents.runs import Result
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.disk import write_atomically
from pgaswatch.system.environment import Variables

_PROFILE, _FAILURE = "stacks.json", "no-profile.txt"


def profile_launch(
    launch: Callable[[Program], list[Result]],
    program: Program,
    logs: Path,
    env: Variables,
    *,
    counts: bool,
) -> None:
    """Its timings are not returned: a profiler slows what it watches."""
    logs.mkdir(parents=True, exist_ok=True)
    recording = logs / "recording"
    try:
        profiler = choose_profiler(logs, env, counts=counts)
        results = launch(program.given("--profile", profiler, "--profile-file", str(recording)))
        if not recording.with_suffix(".json").exists():
            cause = next((result.message for result in results if result.message), "no such series")
            raise PgaswatchError(f"the launch under {profiler} gave no profile: {cause}")
        own = [program.path, *program.runtime_libraries]
        profile = read_recording(profiler, recording, own, env)
    except PgaswatchError as error:
        write_atomically(logs / _FAILURE, str(error))
    else:
        write_atomically(logs / _PROFILE, profile.model_dump_json())


def read_profile(logs: Path) -> BuildProfile:
    if (logs / _FAILURE).exists():
        raise PgaswatchError((logs / _FAILURE).read_text())
    return BuildProfile.model_validate_json((logs / _PROFILE).read_bytes())
