"""`pgaswatch report`: the service's release report, or one from launches alone."""

import re
from urllib.parse import quote

from pgaswatch.client.http import Client
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.job_documents import JobResult
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.gate import sharing
from pgaswatch.measuring.gate.choices import Choices
from pgaswatch.measuring.gate.measuring import open_ends
from pgaswatch.statistics.releases.document import Form, blocks_of, title_of, write
from pgaswatch.statistics.releases.findings import Place, findings_at
from pgaswatch.system.text.progress import log


def stored_report(client: Client, project: str, base: str, head: str, form: Form) -> str:
    route = f"/projects/{quote(project, safe='')}/report"
    report = client.get(route, base=base, head=head, document=form)
    if report["base"] == report["head"]:
        raise InputError(f"{base} and {head} are the same commit")
    if not report["places"]:
        raise PgaswatchError(f"no machine has measured both {base} and {head}; give --config")
    if not (document := report.get("document")):
        raise PgaswatchError(f"{client.url} is too old to write a report; upgrade it")
    return str(document)


def measured_report(
    config: RunnerConfig, base: str, head: str, choices: Choices, form: Form, client: Client | None
) -> str:
    """With a client, the comparison is uploaded, and the service adds all else that it knows."""
    with open_ends(config, base, head, choices, exact=None, resumes=False) as ends:
        context, commits = ends.rerun.context, (ends.base, ends.head)
        old, new = map(context.history.name_of, commits)
        if client:
            # Of a local repository, only the two commits have been fetched so far.
            context.history.fetch()
            context.upload_graphs(client, [context.history.branch_of(each) for each in commits])
        finding = ends.compare(reproducer=False)
        is_stored = client and sharing.upload(finding, "compare", ends, client)
    if client and is_stored and finding.result.comparisons:
        try:
            return stored_report(client, config.project, ends.base.hash, ends.head.hash, form)
        except PgaswatchError as error:
            log(f"writing the report without the server: {error}")
    return _from_launches(context.config, finding.result, (old, new), form)


def _from_launches(
    config: RunnerConfig, result: JobResult, names: tuple[str, str], form: Form
) -> str:
    place = Place(machine=config.machine, config=config.config)
    # With no comparisons, the summary says why the head does not build.
    note = "Alerts and claims need the server." if result.comparisons else result.summary
    omitted = re.findall(r"Series not compared: .*", result.summary)
    found = findings_at(place, result.comparisons, names, {}, [*omitted, note])
    return write(title_of(*names), list(blocks_of(found)), form)
