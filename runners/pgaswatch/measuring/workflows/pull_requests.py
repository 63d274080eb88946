"""What a pull request's comparison has beyond any other."""

from pgaswatch.documents.runs import Commit
from pgaswatch.errors import PgaswatchError
from pgaswatch.job_documents import JobResult
from pgaswatch.measuring.workflows.ends import largest_change
from pgaswatch.measuring.workflows.explaining import explain
from pgaswatch.measuring.workflows.reruns import Rerun
from pgaswatch.system.text.progress import log


def with_explanation(rerun: Rerun, result: JobResult, base: Commit, head: Commit) -> JobResult:
    """Of the worst regression. It reuses the comparison's launches, and keeps its verdict."""
    if not largest_change(result, "regression"):
        return result
    try:
        return result.model_copy(update={"explanation": explain(rerun, base, head).explanation})
    except PgaswatchError as error:
        log(f"no profile: {error}")
        return result
