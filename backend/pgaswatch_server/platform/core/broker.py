"""The broker only wakes the workers. The work itself is queued in PostgreSQL."""

import logging

from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError

ANALYSE_TASK = "pgaswatch.analyse"
_FAULTS = (OperationalError, RedisError, OSError)

logger = logging.getLogger(__name__)


def connect_broker(broker_url: str) -> Celery:
    celery = Celery("pgaswatch", broker=broker_url, set_as_current=False)
    celery.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_connect_timeout": 2, "max_retries": 0},
    )
    return celery


def wake_worker(celery: Celery) -> None:
    try:
        celery.send_task(ANALYSE_TASK)
    except _FAULTS as error:
        logger.warning("the broker is down, so analysis waits for the next poll: %s", error)


def broker_answers(celery: Celery) -> bool:
    try:
        with celery.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except _FAULTS:
        return False
    return True


def worker_answers(celery: Celery) -> bool:
    try:
        return bool(celery.control.ping(timeout=2, limit=1))
    except _FAULTS:
        return False
