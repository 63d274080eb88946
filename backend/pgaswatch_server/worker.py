"""The Celery application: `celery -A pgaswatch_server.worker worker`, and one `beat`."""

from pgaswatch_server.analysis.service import analyse_pending
from pgaswatch_server.broker import ANALYSE_TASK, connect_broker
from pgaswatch_server.database import connect
from pgaswatch_server.settings import Settings

SWEEP_SECONDS = 15

settings = Settings.from_environment()
engine = connect(settings.database_url)
app = connect_broker(settings.broker_url)
app.conf.beat_schedule = {
    "sweep": {
        "task": ANALYSE_TASK,
        "schedule": SWEEP_SECONDS,
        "options": {"expires": SWEEP_SECONDS},
    }
}


@app.task(name=ANALYSE_TASK)
def analyse() -> None:
    analyse_pending(engine)
