"""Puts what a command found where others can see it: in files, or on the server."""

from base64 import b64encode
from pathlib import Path
from uuid import uuid4

from pgaswatch.client.http import Client
from pgaswatch.errors import PgaswatchError
from pgaswatch.job_documents import FinishedJob, JobKind, JobRequest
from pgaswatch.measuring.gate.ci_job import CiJob
from pgaswatch.measuring.gate.measuring import Ends
from pgaswatch.measuring.workflows.reproducing import Finding
from pgaswatch.system.text.progress import log


def save(finding: Finding, folder: Path) -> None:
    result, files = finding.result, {}
    if result.report:
        files["report.md"] = result.report.encode()
    if finding.reproducer:
        files["reproducer.tar.gz"] = finding.reproducer
    if result.explanation and (profile := result.explanation.profile):
        files["base.folded"] = "".join(profile.folded("base")).encode()
        files["head.folded"] = "".join(profile.folded("head")).encode()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    log(f"wrote {', '.join(files)} in {folder}" if files else "no series moved, so no report")


def upload(
    finding: Finding, kind: JobKind, ends: Ends, client: Client, pull: CiJob | None = None
) -> str | None:
    """Returns its page's URL. A server that is down does not change the verdict."""
    config = ends.rerun.context.config
    place = config.model_dump(include={"project", "machine", "config"})
    request = JobRequest(kind=kind, base=ends.base.hash, head=ends.head.hash, **place)
    if pull:
        # The result's head may be a test merge.
        request.pull_request, request.head = pull.number, pull.head
    job = FinishedJob(
        key=uuid4(),
        request=request,
        result=finding.result,
        node_hours=ends.rerun.node_hours_spent,
        reproducer=finding.reproducer and b64encode(finding.reproducer),
    )
    try:
        return f"{client.url}/projects/{config.project}/jobs/{client.upload_job(job)}"
    except PgaswatchError as error:
        log(f"not uploaded: {error}")
        return None
