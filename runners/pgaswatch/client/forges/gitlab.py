"""GitLab, hosted or self-managed. Its merge requests are pull requests, and its notes comments."""

import hmac
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any
from urllib.parse import quote

from dateutil.parser import isoparse

from pgaswatch.client.forges.api import ForgeRefusedError
from pgaswatch.client.forges.forge import (
    Access,
    Account,
    Comment,
    Forge,
    Issue,
    PullRequest,
    Status,
)

_DEVELOPER = 30
_STATES = {"pending": "pending", "success": "success", "failure": "failed", "error": "failed"}


class GitLab(Forge):
    @property
    def _route(self) -> str:
        return f"/projects/{quote(self.repository, safe='')}"

    @staticmethod
    def api_url(url: str) -> str:
        return f"{url}/api/v4"

    @staticmethod
    def is_signed(headers: Mapping[str, str], body: bytes, secret: str) -> bool:
        return hmac.compare_digest(headers.get("X-Gitlab-Token", "").encode(), secret.encode())

    def access(self) -> Access:
        # Everyone with an account can read an internal one.
        is_public = self._api.get(self._route).get("visibility") != "private"
        lacks = None if self.may_write(self.account) else "the role Developer"
        return Access(is_public=is_public, lacks=lacks)

    def may_write(self, account: Account) -> bool:
        member = self._api.find(f"{self._route}/members/all/{account.id}")
        return bool(member) and member["access_level"] >= _DEVELOPER and member["state"] == "active"

    def open_pull_requests(self) -> Iterator[PullRequest]:
        found = self._items("merge_requests", state="opened")
        # One whose branch was never pushed has no head.
        return (_pull_request_of(each) for each in found if each["sha"])

    def pull_request(self, number: int) -> PullRequest | None:
        found = self._api.find(f"{self._route}/merge_requests/{number}")
        return _pull_request_of(found) if found and found["sha"] else None

    def comments(self, number: int) -> Iterator[Comment]:
        for note in self._items(f"merge_requests/{number}/notes", sort="asc"):
            if not note["system"]:
                yield Comment(
                    id=note["id"],
                    author=_account_of(note["author"]),
                    body=note["body"] or "",
                    created_at=note["created_at"],
                )

    def head_before(self, pull: PullRequest, comment: Comment) -> str | None:
        versions = self._items(f"merge_requests/{pull.number}/versions")
        earlier = [each for each in versions if isoparse(each["created_at"]) < comment.created_at]
        return max(earlier, key=lambda each: each["id"])["head_commit_sha"] if earlier else None

    def _items(self, route: str, **filters: str | int) -> Iterator[Any]:
        return self._api.items(f"{self._route}/{route}", per_page=100, **filters)

    def _account(self) -> Account:
        return _account_of(self._api.get("/user"))

    def _holding(self, commit: str) -> Iterator[PullRequest]:
        found = self._api.find(f"{self._route}/repository/commits/{commit}/merge_requests")
        return (_pull_request_of(each) for each in found or [] if each["sha"])

    def _add_comment(self, number: int, body: str) -> None:
        self._api.write("POST", f"{self._route}/merge_requests/{number}/notes", body=body)

    def _edit_comment(self, number: int, comment_id: int, body: str) -> None:
        route = f"{self._route}/merge_requests/{number}/notes/{comment_id}"
        self._api.write("PUT", route, body=body)

    def _own_issues(self, since: datetime) -> Iterator[Issue]:
        moment = since.isoformat(timespec="seconds")
        return map(
            _issue_of, self._items("issues", author_id=self.account.id, created_after=moment)
        )

    def _add_issue(self, title: str, body: str) -> Issue:
        route = f"{self._route}/issues"
        return _issue_of(self._api.write("POST", route, title=title, description=body))

    def _set_status(self, number: int, commit: str, name: str, status: Status) -> None:
        try:
            self._api.write(
                "POST",
                f"{self._route}/statuses/{commit}",
                state=_STATES[status.state],
                name=name,
                description=status.description,
                target_url=status.url,
                **self._pipeline_for(number, commit),
            )
        except ForgeRefusedError as error:
            # A status that is pending cannot be set to pending.
            if not (status.state == "pending" and "Cannot transition status" in str(error)):
                raise

    def _pipeline_for(self, number: int, commit: str) -> dict[str, Any]:
        """A status needs a pipeline. A new one of the branch would replace one that has failed."""
        found = self._api.get(f"{self._route}/merge_requests/{number}")
        pipeline, here = found.get("head_pipeline"), found["target_project_id"]
        if pipeline and (pipeline["sha"], pipeline["project_id"]) == (commit, here):
            return {"ref": pipeline["ref"], "pipeline_id": pipeline["id"]}
        if not pipeline and found["source_project_id"] == here:
            return {"ref": found["source_branch"]}
        return {"ref": f"refs/merge-requests/{number}/head"}


def _pull_request_of(found: Any) -> PullRequest:
    return PullRequest(
        number=found["iid"],
        title=found["title"],
        author=_account_of(found["author"]).name,
        url=found["web_url"],
        head=found["sha"],
        branch=found["source_branch"],
        target=found["target_branch"],
        is_open=found["state"] in ("opened", "locked"),
        updated_at=found["updated_at"],
        merged_at=found["merged_at"],
    )


def _account_of(user: Any) -> Account:
    return Account(id=user["id"], name=user["username"]) if user else Account(id=-1, name="ghost")


def _issue_of(found: Any) -> Issue:
    return Issue(url=found["web_url"], body=found["description"] or "")
