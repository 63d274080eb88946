from dataclasses import replace

from fastapi import APIRouter

from pgaswatch.documents.runs import Name
from pgaswatch_server.history.revisions import branch_of
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.platform.web.paging import Paging
from pgaswatch_server.platform.web.series_filter import Filter
from pgaswatch_server.reports.comparisons.ends import Ends
from pgaswatch_server.reports.comparisons.in_turns import compare_chosen
from pgaswatch_server.reports.comparisons.schemas import ComparisonPage, RequestedCommits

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

    `merge_base` replaces `base` with the merge base of the two, unless both are releases. `nearest`
    replaces a commit that has no runs there with its newest measured ancestor. For one whole
    machine and config, it also takes the verdicts of jobs, as the report does. `base_config` sets
    the config of the base, and `config` that of the head.
    """
    if base_config and not wanted.config:
        raise InvalidError("config", "is required with base_config")
    ends = Ends(session, project, base, head, merge_base=merge_base)
    # A gate must not judge unrelated commits. Whoever takes a stand-in reads the notes.
    if not (ends.are_related or nearest):
        raise InvalidError("base", "no commit that the server knows is an ancestor of both")
    of_base = replace(wanted, config=base_config or wanted.config)
    chosen = ends.on(of_base, wanted, nearest=nearest)
    page = compare_chosen(session, chosen, paging)
    page.requested = RequestedCommits(
        base=ends.base.commit.hash, head=ends.head.commit.hash, merge_base=ends.merge_base
    )
    page.notes = [*ends.notes, *chosen.notes]
    page.branch = branch_of(session, project, chosen.head.commit, head)
    page.job_ids = chosen.job_ids
    return page
