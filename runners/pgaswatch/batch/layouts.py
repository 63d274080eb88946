"""Gives each launch of a batch a layout of its own, from the plan's seed."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from pgaswatch.batch.folder import BatchFolder
from pgaswatch.batch.plan import Launch
from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.linking import LAYOUTS_OF_A_SET
from pgaswatch.errors import PgaswatchError
from pgaswatch.statistics.constants import FEWEST_ROUNDS, MOST_ROUNDS
from pgaswatch.statistics.experiments.samples_by_series import Step
from pgaswatch.system.disk import require_space
from pgaswatch.system.environment import Variables
from pgaswatch.system.processes import parallel_jobs

# Each takes about a megabyte until the batch is over.
_MOST_PROGRAMS = 600
_SETS_OF_A_BUILD = 1_000


class Layouts:
    def __init__(self, folder: BatchFolder, env: Variables) -> None:
        self._folder, self._plan, self._env = folder, folder.plan, env
        self._launched = Counter[Step]()

    def link_all(self) -> None:
        """Before a batch is queued, since a compute node may have no linker."""
        plan = self._plan
        wanted = {
            (build, program.path): launch
            for build, launch in product(range(len(plan.builds)), plan.launches)
            if plan.builds[build].takes(launch)
            and isinstance(program := plan.program(build, launch), Program)
        }
        with ThreadPoolExecutor(parallel_jobs()) as pool:
            linking = [
                pool.submit(self._in_layout, build, launch, number)
                for (build, _), launch in wanted.items()
                for number in range(self._count(build))
            ]
            for each in linking:
                each.result()

    def next(self, step: Step) -> Program | None:
        """None where the layout is left alone."""
        self._launched[step] += 1
        launch = self._plan.launches[step.launch]
        return self._in_layout(step.build, launch, self._launched[step] - 1)

    def _count(self, build: int) -> int:
        """Of a program's links. Later launches use them again, and move only their data."""
        plan = self._plan
        programs = len(plan.builds) * len({launch.program for launch in plan.launches})
        rounds = plan.most_rounds if plan.is_experiment else plan.order.count(build)
        return min(rounds, MOST_ROUNDS, max(_MOST_PROGRAMS // programs, FEWEST_ROUNDS))

    def _in_layout(self, build: int, launch: Launch, number: int) -> Program | None:
        plan = self._plan
        program = plan.program(build, launch)
        is_timed = not launch.counts and plan.purpose != "profile"
        if plan.seed is None or not (is_timed and isinstance(program, Program) and program.link):
            return None
        first = (plan.seed + build * _SETS_OF_A_BUILD) * LAYOUTS_OF_A_SET
        of_code = first + number % self._count(build)
        # Two settings may have different programs of one name.
        path = self._folder.layouts.joinpath(str(of_code), *program.path.parts[-2:])
        if not (program.failure or path.exists()):
            env = {**self._env, **plan.variables_of(build, launch)}
            link_in_layout(program, path, of_code, env)
        return program.model_copy(update={"path": path}).given("--layout", str(first + number))


def link_in_layout(program: Program, path: Path, seed: int, env: Variables) -> None:
    """The program has been linked before, so a failure is no fault of its commit."""
    outcome = program.link and program.link.write(path, seed, env)
    if outcome and not outcome.succeeded:
        message = outcome.describe(f"linking {path.name} in another layout")
        require_space(path.parent, message)
        raise PgaswatchError(message)
