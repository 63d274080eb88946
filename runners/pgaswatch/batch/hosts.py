"""The hosts of a batch's allocation, and whether one has been lost."""

import platform
from dataclasses import dataclass

from pgaswatch.system.allocation import current_allocation
from pgaswatch.system.environment import Variables


@dataclass(frozen=True)
class AllocatedHosts:
    names: list[str]
    """Empty if they are not known."""
    env: Variables

    @classmethod
    def find(cls, nodes: int, env: Variables) -> "AllocatedHosts":
        if (allocation := current_allocation(env)) is None:
            return cls([], env)
        if nodes == 1 and allocation.includes_this_host:
            return cls([platform.node()], env)
        return cls(sorted(allocation.hosts(env)), env)

    def describe_loss(self) -> str | None:
        """None if every host that answered at the start still does."""
        if len(self.names) < 2 or (allocation := current_allocation(self.env)) is None:
            return None
        answering = allocation.hosts(self.env)
        if not (lost := [name for name in self.names if name not in answering]):
            return None
        return f"{', '.join(lost) if answering else 'one of its hosts'} stopped answering"
