"""One poll of one project's forge."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256

from sqlalchemy.orm import Session

from pgaswatch.client.forges.api import ForgeRefusedError
from pgaswatch.client.forges.forge import Forge, Status
from pgaswatch_server.jobs.forges.connections import has_figures
from pgaswatch_server.platform.core.settings import Settings
from pgaswatch_server.platform.models.forges import Connection, Post
from pgaswatch_server.platform.models.projects import Project


@dataclass
class Visit:
    session: Session
    project: Project
    connection: Connection
    forge: Forge
    settings: Settings
    refusals: list[str] = field(default_factory=list)

    @property
    def has_figures(self) -> bool:
        return has_figures(self.project, self.connection)

    @property
    def page_url(self) -> str:
        return f"{self.settings.public_url}/projects/{self.project.name}"

    @contextmanager
    def step(self) -> Iterator[None]:
        """A transaction. If the forge refuses it, the others go on, and the next poll tries it."""
        try:
            yield
            self.session.commit()
        except ForgeRefusedError as error:
            if error.status == 401:
                raise
            self.session.rollback()
            self.refusals.append(str(error))

    def has_posted(self, number: int, topic: str) -> bool:
        return self.session.get(Post, (self.project.id, number, topic)) is not None

    def comment(self, number: int, topic: str, text: str, *, only_once: bool = False) -> None:
        """With `only_once`, a comment that somebody has deleted stays deleted."""
        creates = not (only_once and self.has_posted(number, topic))
        own = f"{self.project.name} {topic}"
        self._post(
            number, topic, text, lambda: self.forge.keep_comment(number, own, text, creates=creates)
        )

    def set_status(self, number: int, commit: str, status: Status) -> None:
        name = f"pgaswatch/{self.project.name}"
        self._post(
            number,
            f"status {commit}",
            repr(status),
            lambda: self.forge.set_status(number, commit, name, status),
        )

    def _post(self, number: int, topic: str, content: str, send: Callable[[], None]) -> None:
        digest = sha256(content.encode()).hexdigest()
        last = self.session.get(Post, (self.project.id, number, topic))
        if last is None or last.digest != digest:
            send()
            post = Post(project_id=self.project.id, number=number, topic=topic, digest=digest)
            self.session.merge(post)
