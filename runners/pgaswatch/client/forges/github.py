"""GitHub, with Enterprise Server and Enterprise Cloud."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timezone
from typing import ClassVar
from urllib.parse import urlsplit

from dateutil.parser import isoparse

from pgaswatch.client.forges.api import ForgeRefusedError
from pgaswatch.client.forges.forge import Access, Account, Comment, Issue, PullRequest
from pgaswatch.client.forges.github_like import GitHubLike, pull_request_of

_ACTIONS = "github-actions[bot]"


class GitHub(GitHubLike):
    headers: ClassVar[Mapping[str, str]] = {
        "Accept": "application/vnd.github+json",
        "X-GitHub-Api-Version": "2022-11-28",
    }
    whole_pages: ClassVar[Mapping[str, int]] = {"per_page": 100}

    @staticmethod
    def api_url(url: str) -> str:
        host = urlsplit(url).hostname or ""
        is_hosted = host == "github.com" or host.endswith(".ghe.com")
        return f"https://api.{host}" if is_hosted else f"{url}/api/v3"

    def access(self) -> Access:
        found = self._api.get(self._route)
        return Access(
            # Everyone in an enterprise can read an internal one.
            is_public=not found["private"] or found.get("visibility") == "internal",
            lacks=None if found.get("permissions", {}).get("push") else "write access",
        )

    def head_before(self, pull: PullRequest, comment: Comment) -> str | None:
        if pull.source is None:
            return None
        route, ref = f"/repos/{pull.source}/activity", f"refs/heads/{pull.branch}"
        try:
            # Newest first. A push within the comment's second may be the later of the two.
            for push in self._api.items(route, ref=ref, **self.whole_pages):
                # The description's schema has it, and its example does not.
                if "timestamp" not in push:
                    return None
                if isoparse(push["timestamp"]) < comment.created_at:
                    return None if push["activity_type"] == "branch_deletion" else push["after"]
        except ForgeRefusedError:
            # A private fork is closed to the token.
            return None
        return None

    def _account(self) -> Account:
        try:
            return super()._account()
        except ForgeRefusedError as error:
            # A workflow's own token is no user's.
            if error.status != 403:
                raise
            return Account(id=self._api.get(f"/users/{_ACTIONS}")["id"], name=_ACTIONS)

    def _holding(self, commit: str) -> Iterator[PullRequest]:
        try:
            for each in self._api.items(f"{self._route}/commits/{commit}/pulls"):
                # For a fork, it also lists those of the original.
                if each["base"]["repo"]["full_name"].lower() == self.repository.lower():
                    yield pull_request_of(each)
        except ForgeRefusedError as error:
            # It does not have the commit.
            if error.status not in (404, 409, 422):
                raise

    def _own_issues(self, since: datetime) -> Iterator[Issue]:
        moment = f"{since.astimezone(timezone.utc):%Y-%m-%dT%H:%M:%SZ}"
        return self._issues(creator=self.account.name, since=moment)
