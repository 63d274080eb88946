"""GitHub, GitLab and Gitea, as CI jobs and the service use them."""

from typing import Literal

from pgaswatch.client.forges.forge import Forge
from pgaswatch.client.forges.gitea import Gitea
from pgaswatch.client.forges.github import GitHub
from pgaswatch.client.forges.gitlab import GitLab

ForgeKind = Literal["github", "gitlab", "gitea"]
FORGES: dict[str, type[Forge]] = {"github": GitHub, "gitlab": GitLab, "gitea": Gitea}
