"""The pull request that a CI job runs for, by its variables."""

import json
import os
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from pgaswatch.client.forges import ForgeKind
from pgaswatch.client.forges.forge import REPOSITORY_NAME, WebUrl
from pgaswatch.documents.runs import CommitHash
from pgaswatch.errors import InputError
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.history.repository import Repository
from pgaswatch.measuring.workflows.context import open_context
from pgaswatch.system.text.validation import first_error


class CiJob(BaseModel):
    forge: ForgeKind
    url: WebUrl
    repository: Annotated[str, Field(pattern=REPOSITORY_NAME)]
    number: Annotated[int, Field(ge=1, lt=2**31)]
    head: CommitHash
    """The pull request's own, even if the job has checked out a test merge."""
    target: str
    """A revision whose merge base with the head is the pull request's."""
    log_url: WebUrl | None

    @classmethod
    def from_environment(cls) -> "CiJob":
        try:
            if os.environ.get("CI_MERGE_REQUEST_IID"):
                return cls.model_validate(_of_gitlab())
            if event := os.environ.get("GITHUB_EVENT_PATH"):
                return cls.model_validate(_of_actions(Path(event)))
        except KeyError as missing:
            raise InputError(f"--comment: the CI job has no {missing}") from None
        except ValidationError as error:
            raise InputError(f"--comment: the CI job's {first_error(error)}") from None
        raise InputError(
            "--comment found no pull request: neither GITHUB_EVENT_PATH nor "
            "CI_MERGE_REQUEST_IID is set"
        )

    def ends(self, config: RunnerConfig, base: str | None, head: str | None) -> tuple[str, str]:
        """The head and its merge base, or a test merge and its first parent.

        Any other pair would charge the pull request with what its target has gained.
        """
        with open_context(config) as context:
            if not isinstance(history := context.history, Repository):
                raise InputError("--comment needs runtime.repository, to build the pull request")
            new = history.fetch_revision(head or self.head)
            if new.parents[1:] == [self.head]:
                return new.parents[0], new.hash
            if new.hash != self.head:
                raise InputError(
                    f"--comment: {new.hash[:7]} is neither the pull request's head, "
                    f"{self.head[:7]}, nor its test merge; a shallow checkout must be deepened"
                )
            target = history.fetch_revision(base or self.target)
            if history.is_in_history_of(new.hash, target):
                raise InputError(f"--comment: {new.hash[:7]} is in {base or self.target} already")
            return history.fork_point(target, new).hash, new.hash


def _of_gitlab() -> dict[str, object]:
    variables = os.environ
    return {
        "forge": "gitlab",
        "url": variables["CI_SERVER_URL"],
        "repository": variables["CI_MERGE_REQUEST_PROJECT_PATH"],
        "number": variables["CI_MERGE_REQUEST_IID"],
        # The first is set only where the second is a test merge.
        "head": variables.get("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA") or variables["CI_COMMIT_SHA"],
        # The target branch itself is not fetched.
        "target": variables["CI_MERGE_REQUEST_DIFF_BASE_SHA"],
        "log_url": variables.get("CI_JOB_URL") or None,
    }


def _of_actions(event_file: Path) -> dict[str, object]:
    """Gitea and Forgejo set GitHub's variables too."""
    variables = os.environ
    try:
        pull = dict(json.loads(event_file.read_bytes())).get("pull_request")
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"--comment cannot read GITHUB_EVENT_PATH: {error}") from None
    if not pull:
        raise InputError("--comment found no pull request: the workflow runs for another event")
    is_gitea = variables.get("GITEA_ACTIONS") or variables.get("FORGEJO_ACTIONS")
    url, repository = variables["GITHUB_SERVER_URL"].rstrip("/"), variables["GITHUB_REPOSITORY"]
    # Gitea's versions differ in which number a run's page has.
    run = None if is_gitea else variables.get("GITHUB_RUN_ID")
    return {
        "forge": "gitea" if is_gitea else "github",
        "url": url,
        "repository": repository,
        "number": pull["number"],
        "head": pull["head"]["sha"],
        "target": f"refs/remotes/origin/{pull['base']['ref']}",
        "log_url": f"{url}/{repository}/actions/runs/{run}" if run else None,
    }
