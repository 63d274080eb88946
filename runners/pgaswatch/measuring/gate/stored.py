"""Compares two commits by the results that the server holds."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlencode

from pgaswatch.client.http import Client
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.job_documents import Comparison, JobResult
from pgaswatch.measuring.gate.choices import Choices
from pgaswatch.statistics.experiments.verdicts import summarize
from pgaswatch.system.git import git
from pgaswatch.system.text.decoding import printable


def compare_stored(
    project: str | None, machine: str | None, base: str, head: str, choices: Choices, *, exact: bool
) -> tuple[JobResult, str]:
    """Also returns the URL of the page that shows it."""
    client = Client.from_environment(only_reading=True)
    route = f"/projects/{quote(project or client.only_project(), safe='')}/compare"
    revisions = {"base": _as_meant_here(base), "head": _as_meant_here(head)}
    pages = list(client.pages(route, **revisions, machine=machine, merge_base=not exact))
    comparisons = [
        Comparison(**{field: item.get(field) for field in Comparison.model_fields})
        for page in pages
        for item in page["items"]
    ]
    chosen = [comparison for comparison in comparisons if choices.include(comparison.series)]
    reasons = [printable(unlike["reason"]) for unlike in pages[0].get("unlike_machines", [])]
    if comparisons and not chosen and not reasons:
        raise InputError(f"none of the {len(comparisons)} series matches those options")
    old, new = pages[0]["base"], pages[0]["head"]
    old_name, new_name = (commit.get("name") or commit["hash"][:7] for commit in (old, new))
    result = summarize(
        chosen,
        old["hash"],
        new["hash"],
        fewest=1,
        names=(old_name, new_name),
        omitted=pages[0].get("not_compared") if chosen == comparisons else None,
        reasons=reasons,
    )
    page = {"base": old["hash"], "head": new["hash"], **({"machine": machine} if machine else {})}
    return result, f"{client.url}{route}?{urlencode(page)}"


def _as_meant_here(revision: str) -> str:
    """In a checkout, HEAD and origin/main are git's to resolve. Other names are the server's."""
    with suppress(PgaswatchError):
        name = f"{revision}^{{commit}}"
        return git(Path(), "rev-parse", "--verify", "--quiet", "--end-of-options", name)
    return revision
