from fastapi import APIRouter

from pgaswatch.documents.runs import Name
from pgaswatch.statistics.releases.document import Form
from pgaswatch_server.platform.projects.dependencies import NamedProject
from pgaswatch_server.platform.web.dependencies import Database
from pgaswatch_server.reports.comparisons.ends import Ends
from pgaswatch_server.reports.releases.document import document_of
from pgaswatch_server.reports.releases.schemas import Report
from pgaswatch_server.reports.releases.service import Reporter

router = APIRouter(tags=["reports"])


@router.get("/projects/{name}/report")
def get_report(
    session: Database, project: NamedProject, base: Name, head: Name, document: Form | None = None
) -> Report:
    """`base` and `head` are releases, branches or hashes."""
    report = Reporter(
        session, project, Ends(session, project, base, head, merge_base=True)
    ).report()
    report.document = document and document_of(report, document)
    return report
