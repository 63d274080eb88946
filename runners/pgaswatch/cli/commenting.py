"""`compare --comment`."""

from pathlib import Path

from pgaswatch.cli.reruns import prepare_sharing
from pgaswatch.job_documents import JobResult
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.gate import sharing
from pgaswatch.measuring.gate.choices import Choices
from pgaswatch.measuring.gate.ci_answer import answering
from pgaswatch.measuring.gate.ci_job import CiJob
from pgaswatch.measuring.gate.measuring import open_ends


def compare_and_comment(
    config: RunnerConfig,
    base: str | None,
    head: str | None,
    choices: Choices,
    output: Path | None,
    upload: bool,
) -> tuple[JobResult, str | None]:
    """Also returns the URL of what it uploaded."""
    job = CiJob.from_environment()
    with answering(job, choices.applied_to(config)) as answer:
        old, new = job.ends(config, base, head)
        with open_ends(config, old, new, choices, exact=True, resumes=False) as ends:
            client = prepare_sharing(ends, output, upload)
            finding = ends.compare(reproducer=upload or output is not None, explains=True)
            link = sharing.upload(finding, "compare", ends, client, job) if client else None
            if output:
                sharing.save(finding, output)
    answer.give(finding.result, link)
    return finding.result, link
