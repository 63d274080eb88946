"""A repository on the tests' Gitea, and a project that is connected to it."""

import hmac
import time
from contextlib import suppress
from uuid import uuid4

import httpx

from backend.tests.waiting import eventually
from pgaswatch.system.git import git
from testbed.sample_history import commit_files


class Hosted:
    """The maintainer owns it, the robot administers it, and the stranger can at most read it."""

    def __init__(self, gitea, checkout):
        if not checkout.exists():
            checkout.mkdir()
            git(checkout, "init", "--quiet", "--initial-branch=main")
            commit_files(checkout, "Begin", {"README": uuid4().hex})
        self.gitea, self.checkout, self.name = gitea, checkout, f"maintainer/{uuid4().hex[:8]}"
        self.url = f"{gitea.url}/{self.name}.git"
        gitea.call("maintainer", "POST", "/user/repos", name=self.name[-8:])
        self.call("PUT", "collaborators/robot", permission="admin")
        self.push("main")
        eventually(lambda: not self.call("GET", "")["empty"])

    def call(self, method, route, by="maintainer", **body):
        return self.gitea.call(by, method, f"/repos/{self.name}/{route}".rstrip("/"), **body)

    def push(self, *refs):
        self.gitea.push("maintainer", self.checkout, self.name, *refs)

    def commit(self, branch, files, onto=None):
        """Pushes one more commit, or with `onto` force-pushes one."""
        git(self.checkout, "switch", "--quiet", *(["-C", branch, onto] if onto else [branch]))
        made = commit_files(self.checkout, "Rework puts again", files)
        self.push(f"+{branch}")
        git(self.checkout, "switch", "--quiet", "main")
        return made

    def propose(self, branch, files, title="Rework puts", by="maintainer"):
        """Returns the pull request's number and head."""
        git(self.checkout, "switch", "--quiet", "--create", branch)
        head = commit_files(self.checkout, title, files)
        git(self.checkout, "switch", "--quiet", "main")
        source = self.name if by == "maintainer" else self.call("POST", "forks", by)["full_name"]
        self.gitea.push(by, self.checkout, source, branch)
        pull = self._patiently("POST", "pulls", by, head=f"{by}:{branch}", base="main", title=title)
        return pull["number"], head

    def wait_for_push(self, number, head):
        route = f"issues/{number}/timeline"
        eventually(lambda: any(head in each["body"] for each in self.call("GET", route)))

    def merge(self, number):
        self._patiently("POST", f"pulls/{number}/merge", "maintainer", Do="merge")
        git(self.checkout, "-c", "http.proxy=", "pull", "--quiet", "--ff-only", self.url, "main")
        return git(self.checkout, "rev-parse", "HEAD")

    def say(self, number, text, by="maintainer"):
        return self.call("POST", f"issues/{number}/comments", by, body=text)

    def answers(self, number):
        comments = self.call("GET", f"issues/{number}/comments")
        return [each for each in comments if each["user"]["login"] == "robot"]

    def answer(self, number):
        [comment] = self.answers(number)
        return comment["body"]

    def statuses(self, commit):
        """The states, oldest first."""
        pages = (self.call("GET", f"statuses/{commit}?page={page}") for page in range(1, 5))
        found = [status for page in pages for status in page]
        return [status["status"] for status in sorted(found, key=lambda status: status["id"])]

    def connect(self, api, project, **changes):
        self.api, self.route = api, f"/projects/{project}/forge"
        new = {"kind": "gitea", "url": self.gitea.url, "repository": self.name}
        answer = api.put(self.route, json=new | {"token": self.gitea.tokens["robot"]} | changes)
        assert answer.status_code == 200, answer.text
        self.secret = answer.json()["webhook_secret"] or self.secret

    def ring(self, secret=None):
        signature = hmac.digest((secret or self.secret).encode(), b"{}", "sha256").hex()
        headers = {"X-Hub-Signature-256": f"sha256={signature}", "Authorization": ""}
        return self.api.post(f"{self.route}/webhook", content=b"{}", headers=headers)

    def connection(self):
        return self.api.get(self.route).json()

    def poll(self):
        """Returns after a whole poll. The first to end may have begun before this call."""
        for _ in range(2):
            before, deadline = self.connection()["polled_at"], time.monotonic() + 90
            while (now := self.connection())["polled_at"] == before:
                assert time.monotonic() < deadline, now
                self.ring().raise_for_status()
                time.sleep(0.1)
        assert now["last_error"] is None

    def _patiently(self, *request, **body):
        """Gitea takes in a push, and checks for conflicts, in the background."""

        def attempt():
            with suppress(httpx.HTTPStatusError):
                return self.call(*request, **body) or True

        return eventually(attempt)
