"""The routes that Gitea has taken over from GitHub."""

import hmac
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from pgaswatch.client.forges.forge import Account, Comment, Forge, Issue, PullRequest, Status


class GitHubLike(Forge):
    whole_pages: ClassVar[Mapping[str, int]]

    @property
    def _route(self) -> str:
        return f"/repos/{self.repository}"

    @staticmethod
    def is_signed(headers: Mapping[str, str], body: bytes, secret: str) -> bool:
        expected = f"sha256={hmac.digest(secret.encode(), body, 'sha256').hex()}"
        given = headers.get("X-Hub-Signature-256", "")
        return hmac.compare_digest(given.encode(), expected.encode())

    def may_write(self, account: Account) -> bool:
        found = self._api.find(f"{self._route}/collaborators/{account.name}/permission")
        return bool(found) and found["permission"] in ("write", "admin", "owner")

    def open_pull_requests(self) -> Iterator[PullRequest]:
        found = self._api.items(f"{self._route}/pulls", state="open", **self.whole_pages)
        # Gitea has no head for a pull request whose refs are gone.
        return (pull_request_of(each) for each in found if each and each["head"]["sha"])

    def pull_request(self, number: int) -> PullRequest | None:
        found = self._api.find(f"{self._route}/pulls/{number}")
        return pull_request_of(found) if found and found["head"]["sha"] else None

    def comments(self, number: int) -> Iterator[Comment]:
        for each in self._api.items(f"{self._route}/issues/{number}/comments", **self.whole_pages):
            yield Comment(
                id=each["id"],
                author=_account_of(each["user"]),
                body=each.get("body") or "",
                created_at=each["created_at"],
            )

    def _account(self) -> Account:
        return _account_of(self._api.get("/user"))

    def _add_comment(self, number: int, body: str) -> None:
        self._api.write("POST", f"{self._route}/issues/{number}/comments", body=body)

    def _edit_comment(self, number: int, comment_id: int, body: str) -> None:
        self._api.write("PATCH", f"{self._route}/issues/comments/{comment_id}", body=body)

    def _issues(self, **filters: str) -> Iterator[Issue]:
        found = self._api.items(f"{self._route}/issues", state="all", **filters, **self.whole_pages)
        return map(_issue_of, found)

    def _add_issue(self, title: str, body: str) -> Issue:
        return _issue_of(self._api.write("POST", f"{self._route}/issues", title=title, body=body))

    def _set_status(self, number: int, commit: str, name: str, status: Status) -> None:
        self._api.write(
            "POST",
            f"{self._route}/statuses/{commit}",
            state=status.state,
            context=name,
            description=status.description,
            target_url=status.url,
        )


def pull_request_of(found: Any) -> PullRequest:
    head = found["head"]
    return PullRequest(
        number=found["number"],
        title=found["title"],
        author=_account_of(found["user"]).name,
        url=found["html_url"],
        head=head["sha"],
        branch=head["ref"],
        target=found["base"]["ref"],
        source=(head["repo"] or {}).get("full_name"),
        is_open=found["state"] == "open",
        updated_at=found["updated_at"],
        merged_at=found["merged_at"],
    )


def _account_of(user: Any) -> Account:
    """A deleted account is null."""
    return Account(id=user["id"], name=user["login"]) if user else Account(id=-1, name="ghost")


def _issue_of(found: Any) -> Issue:
    return Issue(url=found["html_url"], body=found.get("body") or "")
