from pgaswatch.documents import Document, Name, ProjectName
from pgaswatch_server.web.schemas import FromRow


class NewProject(Document):
    name: ProjectName
    main_branch: Name = "main"


class ProjectView(FromRow):
    name: str
    main_branch: str
    pinned_commit: str | None
