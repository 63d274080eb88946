from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from pgaswatch_server.analysis.models import AnalysisRequest


def request_analysis(session: Session, project_id: int, run_id: int | None = None) -> None:
    session.add(AnalysisRequest(project_id=project_id, run_id=run_id))


def count_requests(session: Session) -> int:
    return session.execute(select(func.count()).select_from(AnalysisRequest)).scalar_one()


def waiting_projects(session: Session) -> list[int]:
    return list(session.scalars(select(AnalysisRequest.project_id).distinct()))


def take_requests(session: Session, project_id: int) -> set[int | None]:
    """The runs asked for. Others still see the requests until this transaction commits."""
    return set(
        session.scalars(
            delete(AnalysisRequest)
            .where(AnalysisRequest.project_id == project_id)
            .returning(AnalysisRequest.run_id)
        )
    )
