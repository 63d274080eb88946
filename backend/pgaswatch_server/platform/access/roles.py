"""What a caller may do, and where."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from pgaswatch_server.platform.core.errors import ForbiddenError, UnauthorisedError

if TYPE_CHECKING:
    from sqlalchemy import ColumnElement, SQLColumnExpression

# Each role includes those before it.
Role = Literal["read", "upload", "triage", "admin"]
_RANK: dict[str, int] = {role: rank for rank, role in enumerate(get_args(Role))}


@dataclass(frozen=True)
class Grant:
    role: str
    project_id: int | None
    """None means every project, and the server itself."""
    machine: str | None = None
    """Limits writing only."""

    def covers(self, project_id: int | None) -> bool:
        return self.project_id in (None, project_id)


@dataclass(frozen=True)
class Caller:
    name: str | None = None
    """A token's name or a person's email address. None for an anonymous caller."""
    key: str | None = None
    """Unlike the name, unique to the caller."""
    grants: tuple[Grant, ...] = ()
    anonymous_reason: str = "this needs a token: send the header 'Bearer TOKEN', or sign in"

    def holding(self, role: Role) -> list[Grant]:
        return [grant for grant in self.grants if _RANK[grant.role] >= _RANK[role]]

    def may(self, role: Role, project_id: int | None) -> bool:
        return any(grant.covers(project_id) for grant in self.holding(role))

    def where(
        self, role: Role, project_id: "SQLColumnExpression[int | None]"
    ) -> "ColumnElement[bool]":
        """The condition that the caller has `role` in the project of that column."""
        # Here, since the API's child process is sent a caller before it needs the database.
        from sqlalchemy import true

        projects = {grant.project_id for grant in self.holding(role)}
        return true() if None in projects else project_id.in_(projects)

    def require_somewhere(self, role: Role) -> None:
        if self.name is None:
            raise UnauthorisedError("Authorization", self.anonymous_reason)
        if not self.holding(role):
            raise ForbiddenError("Authorization", f"'{self.name}' lacks the role '{role}'")

    def require_in_project(self, role: Role, project_id: int | None) -> None:
        """Accepts the role on any of the project's machines. None means the whole server."""
        self.require_somewhere(role)
        if not self.may(role, project_id):
            place = "on the whole server" if project_id is None else "in this project"
            raise ForbiddenError("Authorization", f"'{self.name}' lacks the role '{role}' {place}")

    def require(self, role: Role, project_id: int | None, machine: str | None = None) -> None:
        """Without `machine`, the caller needs the role on all of the project's machines."""
        self.require_in_project(role, project_id)
        machines = [grant.machine for grant in self.holding(role) if grant.covers(project_id)]
        if role != "read" and None not in machines and machine not in machines:
            raise ForbiddenError(
                "Authorization", f"'{self.name}' may write only for the machine '{machines[0]}'"
            )
