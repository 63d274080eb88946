"""What a reproducer shows."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import JsonValue

from pgaswatch.batch.plan import BuiltCommit, Launch
from pgaswatch.documents.sizes import Size
from pgaswatch.job_documents import Comparison
from pgaswatch.measuring.config.settings import RunnerConfig


@dataclass(frozen=True)
class Case:
    config: RunnerConfig
    launch: Launch
    size: Size
    builds: tuple[BuiltCommit, BuiltCommit]
    """The base and the head."""
    moved: Comparison
    machine: Mapping[str, JsonValue]
    defaults: Mapping[str, str]
    """The variables that the runner chose for the launch, such as the size of its heap."""

    @property
    def runtime(self) -> str:
        """The project's own, or one of its layers."""
        return self.builds[0].programs[self.launch.program].runtime
