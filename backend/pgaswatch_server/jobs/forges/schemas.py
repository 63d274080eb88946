import re
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, Field, HttpUrl, StrictBool

from pgaswatch.client.forges import ForgeKind
from pgaswatch.client.forges.forge import REPOSITORY_NAME
from pgaswatch.documents.runs import Document, Name, Text
from pgaswatch_server.jobs.schemas import JobSummary
from pgaswatch_server.platform.web.schemas import FromRow


def _of_a_server(text: str) -> str:
    try:
        url = HttpUrl(text)
    except ValueError:
        raise ValueError("must be a URL that starts with http:// or https://") from None
    if url.username or url.password or url.query or url.fragment:
        raise ValueError("must have no user, password, query or fragment")
    return str(url).rstrip("/")


def _of_a_repository(name: str) -> str:
    if not re.fullmatch(REPOSITORY_NAME, name):
        raise ValueError("must be OWNER/NAME, as in its URL")
    return name.removesuffix(".git")


class NewConnection(Document):
    kind: ForgeKind = Field(description="Forgejo is `gitea`.")
    url: Annotated[Text, Field(max_length=2_000), AfterValidator(_of_a_server)] = Field(
        description="Of the forge's front page."
    )
    repository: Annotated[Name, AfterValidator(_of_a_repository)]
    token: Annotated[Text, Field(min_length=1, max_length=2_000)] | None = Field(
        default=None,
        repr=False,
        description="The stored one is kept only for the same forge and repository.",
    )
    publishes_figures: StrictBool = Field(
        default=False, description="Even if the project is private and the repository public."
    )


class ConnectionView(FromRow):
    kind: ForgeKind
    url: str
    repository: str
    account: str = Field(description="The token's, which writes the comments.")
    is_public: bool = Field(description="Of the repository.")
    publishes_figures: bool
    polled_at: datetime | None
    last_error: str | None = Field(description="Null unless the latest poll met a failure.")
    runners: list[str] = Field(
        default=[], description="Each `machine/config` whose agent builds pull requests."
    )


class SavedConnection(ConnectionView):
    webhook_secret: str | None = Field(description="Shown only when the connection is new.")


class PullRequestLink(FromRow):
    number: int
    title: str
    url: str


class PullRequestView(PullRequestLink):
    author: str
    head: str
    jobs: list[JobSummary] = Field(
        default=[], description="Of the last commit that was asked for, which may not be `head`."
    )
    is_waiting: bool = Field(default=False, description="A request has found no runner yet.")
