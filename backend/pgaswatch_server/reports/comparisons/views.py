from dataclasses import replace

from fastapi import APIRouter

from pgaswatch.documents.runs import Name
from pgaswatch_server.history.revisions import fork_point, resolve
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Paging
from pgaswatch_server.platform.web.series_filter import Filter
from pgaswatch_server.reports.comparisons.launches import Selection
from pgaswatch_server.reports.comparisons.schemas import ComparisonPage, RequestedCommits
from pgaswatch_server.reports.comparisons.service import compare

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
