"""Compares two commits by the results that the server holds."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from pgaswatch.client import Client
from pgaswatch.errors import PgaswatchError
from pgaswatch.experiments.verdicts import summarize
from pgaswatch.job_documents import Comparison, JobResult
from pgaswatch.system.git import git


def compare_stored(
    project: str | None, machine: str | None, base: str, head: str, *, exact: bool
) -> JobResult:
    client = Client.from_environment()
    route = f"/projects/{quote(project or client.only_project(), safe='')}/compare"
    revisions = {"base": _as_meant_here(base), "head": _as_meant_here(head)}
    pages = list(client.pages(route, **revisions, machine=machine, merge_base=not exact))
    comparisons = [
        Comparison(**{field: item[field] for field in Comparison.model_fields})
        for page in pages
        for item in page["items"]
    ]
    old, new = pages[0]["base"], pages[0]["head"]
    old_name, new_name = (commit.get("name") or commit["hash"][:7] for commit in (old, new))
    return summarize(
        comparisons,
        old["hash"],
        new["hash"],
        fewest=1,
        names=(old_name, new_name),
        omitted=pages[0].get("not_compared"),
    )


def _as_meant_here(revision: str) -> str:
    """In a checkout, HEAD and origin/main are git's to resolve. Other names are the server's."""
    with suppress(PgaswatchError):
        name = f"{revision}^{{commit}}"
        return git(Path(), "rev-parse", "--verify", "--quiet", "--end-of-options", name)
    return revision
