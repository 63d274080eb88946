"""The Celery application."""

import threading
from collections.abc import Callable

from celery.signals import setup_logging, worker_ready

from pgaswatch_server.alerts.analysis.service import analyse_pending, retry_failures
from pgaswatch_server.alerts.notifications.channels import check_channel_settings
from pgaswatch_server.alerts.notifications.service import deliver_due
from pgaswatch_server.jobs.forges.polling import poll_due
from pgaswatch_server.platform.core.broker import ANALYSE_TASK, connect_broker, wake_worker
from pgaswatch_server.platform.core.database import connect
from pgaswatch_server.platform.core.logs import log_as_json
from pgaswatch_server.platform.core.settings import Settings

POLL_SECONDS = 15

settings = Settings.load()
check_channel_settings()
engine = connect(settings.database_url)
app = connect_broker(settings.broker_url)
app.conf.beat_schedule = {
    "poll": {
        "task": ANALYSE_TASK,
        "schedule": POLL_SECONDS,
        "options": {"expires": POLL_SECONDS},
    }
}


class AtMost:
    """At most `count` calls run and one waits. The waiting call covers any further ones."""

    def __init__(self, count: int, work: Callable[[], None]) -> None:
        self._work, self._waiting = work, threading.Lock()
        self._running = threading.Semaphore(count)

    def __call__(self) -> bool:
        if not self._waiting.acquire(blocking=False):
            return False
        with self._running:
            self._waiting.release()
            self._work()
        return True


# With two, a long step of one project delays no other project.
_analyse = AtMost(2, lambda: analyse_pending(engine, lambda: wake_worker(app)))
_deliver = AtMost(1, lambda: deliver_due(engine, settings))
_poll_forges = AtMost(1, lambda: poll_due(engine, settings))


@app.task(name=ANALYSE_TASK)
def analyse() -> None:
    if _analyse():
        _deliver()
        _poll_forges()


@worker_ready.connect
def _retry_after_an_upgrade(**_: object) -> None:
    retry_failures(engine)


@setup_logging.connect
def _use_own_logging(**_: object) -> None:
    log_as_json()
