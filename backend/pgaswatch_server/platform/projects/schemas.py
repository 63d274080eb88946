from pydantic import Field, StrictBool

from pgaswatch.documents.runs import Document, Name, ProjectName
from pgaswatch_server.platform.web.schemas import FromRow


class NewProject(Document):
    name: ProjectName
    main_branch: Name = "main"
    private: StrictBool = Field(default=True, description="Reading it needs a role.")


class ProjectView(FromRow):
    name: str
    main_branch: str
    release_branches: list[str]
    pinned_commit: str | None
    private: bool
    smallest_change: float | None
    commit_url: str | None
