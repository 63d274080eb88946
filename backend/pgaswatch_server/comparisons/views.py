from dataclasses import replace

from fastapi import APIRouter

from pgaswatch.documents import Name
from pgaswatch_server.commits.revisions import fork_point, resolve
from pgaswatch_server.comparisons.launches import Selection
from pgaswatch_server.comparisons.schemas import ComparisonPage, RequestedCommits
from pgaswatch_server.comparisons.service import compare
from pgaswatch_server.core.errors import InvalidError
from pgaswatch_server.projects.dependencies import NamedProject
from pgaswatch_server.web.dependencies import Database
from pgaswatch_server.web.paging import Paging
from pgaswatch_server.web.series_filter import Filter

router = APIRouter(tags=["comparisons"])


@router.get("/projects/{name}/compare")
def compare_commits(
    session: Database,
    project: NamedProject,
    wanted: Filter,
    paging: Paging,
    base: Name,
    head: Name,
    base_config: Name | None = None,
    merge_base: bool = False,
    nearest: bool = False,
) -> ComparisonPage:
    """`base` and `head` are hashes, hash prefixes, branches or releases.

    `merge_base` replaces `base` with the merge base of the two. `nearest` replaces a commit that
    has no runs there with its newest measured ancestor. `base_config` sets the config of the base,
    and `config` that of the head.
    """
    if base_config and not wanted.config:
        raise InvalidError("config", "is required with base_config")
    old, new = resolve(session, project, "base", base), resolve(session, project, "head", head)
    fork = fork_point(session, old, new) if merge_base else old
    of_base = replace(wanted, config=base_config or wanted.config)
    sides = [Selection(fork, of_base), Selection(new, wanted)]
    if nearest:
        sides = [side.nearest_measured(session) for side in sides]
    page = compare(session, sides[0], sides[1], paging)
    page.requested = RequestedCommits(
        base=old.hash, head=new.hash, merge_base=None if fork is old else fork.hash
    )
    return page
