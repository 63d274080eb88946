"""Gitea, and Forgejo, which has the same API."""

import json
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import ClassVar

from pgaswatch.client.forges.forge import Access, Comment, Issue, PullRequest
from pgaswatch.client.forges.github_like import GitHubLike, pull_request_of


class Gitea(GitHubLike):
    whole_pages: ClassVar[Mapping[str, int]] = {"limit": 50}

    @staticmethod
    def api_url(url: str) -> str:
        return f"{url}/api/v1"

    def access(self) -> Access:
        found = self._api.get(self._route)
        # Only an administrator of the repository may ask who can write to it.
        is_admin = (found.get("permissions") or {}).get("admin")
        return Access(
            is_public=not found["private"], lacks=None if is_admin else "administrator access"
        )

    def head_before(self, pull: PullRequest, comment: Comment) -> str | None:
        # Pushes and comments are numbered together. Without `page`, the timeline comes whole.
        events = self._api.get(f"{self._route}/issues/{pull.number}/timeline") or []
        pushes = {
            each["id"]: json.loads(each["body"]) for each in events if each["type"] == "pull_push"
        }
        earlier = [pushes[number] for number in sorted(pushes) if number < comment.id]
        later = [push for number, push in pushes.items() if number > comment.id]
        # A force-push erases the record of earlier pushes.
        was_forced = any(push["is_force_push"] for push in later)
        if not (earlier and earlier[-1]["commit_ids"]) or was_forced:
            return None
        head: str = earlier[-1]["commit_ids"][-1]
        # A push is recorded a moment after it has moved the head.
        return head if later or head == pull.head else None

    def _holding(self, commit: str) -> Iterator[PullRequest]:
        if found := self._api.find(f"{self._route}/commits/{commit}/pull"):
            yield pull_request_of(found)

    def _own_issues(self, since: datetime) -> Iterator[Issue]:
        moment = since.isoformat(timespec="seconds")
        return self._issues(type="issues", created_by=self.account.name, since=moment)
