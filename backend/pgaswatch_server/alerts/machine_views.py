from fastapi import APIRouter

from pgaswatch_server.alerts.other_machines import OtherMachines, other_machines
from pgaswatch_server.alerts.service import get_alert
from pgaswatch_server.platform.web.dependencies import Database, RowId

router = APIRouter(tags=["alerts"])


@router.get("/alerts/{id}/machines")
def get_alert_machines(session: Database, id: RowId) -> OtherMachines:
    """What each of the project's other machines saw at the alert's commits."""
    return other_machines(session, get_alert(session, id))
