"""Has a launcher pass variables to the ranks that it starts on other hosts."""

from pathlib import Path

from pgaswatch.system.environment import Variables, environment_with
from pgaswatch.system.runtimes.registry import RUNTIMES, TUNING_PREFIXES

# Besides the runner's and the config's own. A module, or the user's shell, may have set them.
_INHERITED = ("LD_LIBRARY_PATH", *TUNING_PREFIXES)


def with_forwarding(
    runtime: str, command: list[str], env: Variables
) -> tuple[list[str], dict[str, str]]:
    """The command to run, and the variables to add to `env`."""
    description, variables = RUNTIMES[runtime], environment_with(env)
    if (listing := description.forwarding_variable) is None:
        return command, {}
    names = sorted(
        name
        for name in variables
        if (name in env or name.startswith(_INHERITED))
        and name.isidentifier()
        and name not in (listing, "PGASWATCH_TOKEN")
    )
    if "-x" not in command:
        return command, {listing: ";".join(filter(None, [*names, variables.get(listing)]))}
    # Open MPI refuses a list beside -x options. To other launchers, such as srun, -x means more.
    first = command.index("-x")
    launchers = {"mpirun", *description.launchers}
    if launchers.isdisjoint(Path(word).name for word in command[:first]):
        return command, {}
    named = {word.partition("=")[0] for word in command[first:]}
    options = [word for name in names if name not in named for word in ("-x", name)]
    return [*command[:first], *options, *command[first:]], {}
