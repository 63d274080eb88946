"""What every forge offers, and how a text is posted only once."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field
from typing_extensions import Self

from pgaswatch.client.forges.api import Api
from pgaswatch.client.forges.texts import is_marked, marked
from pgaswatch.documents.runs import CommitHash
from pgaswatch.errors import InputError
from pgaswatch.system.text.decoding import printable
from pgaswatch.system.text.tables import without_mentions

REPOSITORY_NAME = r"^[A-Za-z0-9_][A-Za-z0-9_.+-]*(/\.?[A-Za-z0-9_+-][A-Za-z0-9_.+-]*)+$"
_LONGEST_DESCRIPTION, _LONGEST_TITLE = 140, 240

Line = Annotated[str, AfterValidator(printable)]
WebUrl = Annotated[str, Field(pattern=r"^https?://[^\s\x00]+$")]
StatusState = Literal["pending", "success", "failure", "error"]


class Account(BaseModel, frozen=True):
    id: int
    name: Line


class Access(BaseModel):
    is_public: bool
    lacks: str | None
    """What the token's account needs in order to answer requests, and does not have."""


class PullRequest(BaseModel):
    number: int
    title: Line
    author: Line
    url: WebUrl
    head: CommitHash
    branch: Line
    target: Line
    """The branch that it is to be merged into."""
    source: str | None = None
    """The repository that holds `branch`."""
    is_open: bool
    updated_at: AwareDatetime
    merged_at: AwareDatetime | None


class Comment(BaseModel):
    id: int
    author: Account
    body: str
    created_at: AwareDatetime


class Issue(BaseModel):
    url: WebUrl
    body: str


class Status(NamedTuple):
    state: StatusState
    description: str
    url: str | None = None


class Forge(ABC):
    headers: ClassVar[Mapping[str, str]] = {}

    def __init__(self, url: str, repository: str, token: str) -> None:
        if not (token and token.isascii() and token.isprintable() and " " not in token):
            raise InputError("the forge's token must be one word of printable ASCII")
        self.repository = repository
        self._api = Api(self.api_url(url.rstrip("/")), token, self.headers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._api.close()

    @cached_property
    def account(self) -> Account:
        """The token's."""
        return self._account()

    def keep_comment(self, number: int, topic: str, text: str, *, creates: bool = True) -> None:
        """The forge is asked for it, so a crash or a lost answer posts nothing twice.

        Anyone can copy the topic's mark, so only a comment of our own account counts.
        """
        body = marked(text, topic)
        for comment in self.comments(number):
            if is_marked(comment.body, topic) and comment.author.id == self.account.id:
                if comment.body.strip() != body:
                    self._edit_comment(number, comment.id, body)
                return
        if creates:
            self._add_comment(number, body)

    def keep_issue(self, topic: str, title: str, text: str, since: datetime) -> str:
        """Returns the URL of the issue on the topic, which cannot be older than `since`."""
        for issue in self._own_issues(since):
            if is_marked(issue.body, topic):
                return issue.url
        return self._add_issue(_one_line(title, _LONGEST_TITLE), marked(text, topic)).url

    def set_status(self, number: int, commit: str, name: str, status: Status) -> None:
        description = _one_line(status.description, _LONGEST_DESCRIPTION)
        self._set_status(number, commit, name[:200], status._replace(description=description))

    def merged_with(self, commit: str) -> PullRequest | None:
        """The pull request that brought the commit. A later one may have carried it further."""
        merged = [(each.merged_at, each) for each in self._holding(commit) if each.merged_at]
        return min(merged, key=lambda pair: pair[0])[1] if merged else None

    @staticmethod
    @abstractmethod
    def api_url(url: str) -> str: ...

    @staticmethod
    @abstractmethod
    def is_signed(headers: Mapping[str, str], body: bytes, secret: str) -> bool:
        """Whether a webhook comes from someone who has the secret."""

    @abstractmethod
    def access(self) -> Access: ...

    @abstractmethod
    def may_write(self, account: Account) -> bool: ...

    @abstractmethod
    def open_pull_requests(self) -> Iterator[PullRequest]: ...

    @abstractmethod
    def pull_request(self, number: int) -> PullRequest | None: ...

    @abstractmethod
    def comments(self, number: int) -> Iterator[Comment]:
        """Oldest first."""

    @abstractmethod
    def head_before(self, pull: PullRequest, comment: Comment) -> str | None:
        """By the forge's record of pushes, since a commit's own dates are its author's choice."""

    @abstractmethod
    def _account(self) -> Account: ...

    @abstractmethod
    def _holding(self, commit: str) -> Iterator[PullRequest]: ...

    @abstractmethod
    def _add_comment(self, number: int, body: str) -> None: ...

    @abstractmethod
    def _edit_comment(self, number: int, comment_id: int, body: str) -> None: ...

    @abstractmethod
    def _own_issues(self, since: datetime) -> Iterator[Issue]: ...

    @abstractmethod
    def _add_issue(self, title: str, body: str) -> Issue: ...

    @abstractmethod
    def _set_status(self, number: int, commit: str, name: str, status: Status) -> None: ...


def _one_line(text: str, longest: int) -> str:
    # GitHub refuses a character of four bytes in a status.
    line = "".join(letter for letter in without_mentions(text) if ord(letter) < 0x10000)
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
