"""Posts a CI job's verdict. A forge that is down or refuses does not change that verdict."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from pgaswatch.client.forges import FORGES
from pgaswatch.client.forges.api import ForgeError, ForgeRefusedError, ForgeUnavailableError
from pgaswatch.client.forges.forge import Forge
from pgaswatch.client.http import Client
from pgaswatch.errors import InputError, PgaswatchError
from pgaswatch.job_documents import JobResult
from pgaswatch.measuring.config.settings import RunnerConfig
from pgaswatch.measuring.gate.ci_job import CiJob
from pgaswatch.measuring.gate.comments import Measurement, comment_on, status_of
from pgaswatch.system.environment import FORGE_TOKEN
from pgaswatch.system.interrupts import sleep
from pgaswatch.system.text.progress import log
from pgaswatch.system.text.secrets import learn_secrets, mask

_PAUSES_BETWEEN_TRIES = (1.0, 5.0, 30.0)
_LONGEST_PAUSE = 300.0


@dataclass(frozen=True)
class CiAnswer:
    job: CiJob
    config: RunnerConfig
    connect: Callable[[], Forge]

    def begin(self) -> None:
        """Before any build, so that a wrong token costs no node-hours."""
        running = Measurement(self._place, "running", url=self.job.log_url)
        try:
            with self.connect() as forge:
                self._set_status(forge, running, has_figures=False)
        except ForgeError as error:
            if isinstance(error, ForgeRefusedError) and error.status == 401:
                raise InputError(f"{FORGE_TOKEN}: {error}") from None
            log(f"no status was set: {error}")

    def give(self, result: JobResult, link: str | None) -> None:
        self._post(Measurement(self._place, "done", result=result, url=link or self.job.log_url))

    def fail(self, cause: str) -> None:
        self._post(Measurement(self._place, "failed", mask(cause), url=self.job.log_url))

    @property
    def _place(self) -> str:
        return f"{self.config.machine}/{self.config.config}"

    def _post(self, measurement: Measurement) -> None:
        with self.connect() as forge:
            for what, post in (("comment", self._comment), ("status", self._status)):
                try:
                    _with_retries(partial(post, forge, measurement))
                except ForgeError as error:
                    log(f"the {what} was not posted: {error}")

    def _comment(self, forge: Forge, measurement: Measurement) -> None:
        job, pull = self.job, forge.pull_request(self.job.number)
        if pull and pull.head != job.head:
            log("no comment: the pull request has a newer commit, whose job answers")
            return
        text = comment_on(job.head, [measurement], has_figures=self._may_show_figures(forge))
        forge.keep_comment(job.number, f"ci {self.config.project} {self._place}", text)

    def _status(self, forge: Forge, measurement: Measurement) -> None:
        self._set_status(forge, measurement, has_figures=self._may_show_figures(forge))

    def _set_status(self, forge: Forge, measurement: Measurement, *, has_figures: bool) -> None:
        status = status_of([measurement], has_figures=has_figures)
        forge.set_status(self.job.number, self.job.head, f"pgaswatch/{self._place}", status)

    def _may_show_figures(self, forge: Forge) -> bool:
        """Without a server there is no private project, and the job's log has them anyway."""
        if not (os.environ.get("PGASWATCH_URL", "").strip() and forge.access().is_public):
            return True
        route = f"/projects/{quote(self.config.project, safe='')}"
        try:
            client = Client.from_environment(only_reading=True)
            if not client.get(route)["private"]:
                return True
            connection = client.get(f"{route}/forge")
        except PgaswatchError as error:
            log(f"posting no figures, since the project may be private: {error}")
            return False
        is_chosen_here = connection and (
            connection["repository"].lower() == self.job.repository.lower()
        )
        return bool(is_chosen_here and connection["publishes_figures"])


@contextmanager
def answering(job: CiJob, config: RunnerConfig) -> Iterator[CiAnswer]:
    """If the block fails, the comment says so, and an earlier commit's verdict does not stay."""
    token = _take_token()
    answer = CiAnswer(job, config, lambda: FORGES[job.forge](job.url, job.repository, token))
    answer.begin()
    try:
        yield answer
    except (PgaswatchError, OSError) as error:
        answer.fail(str(error))
        raise


def _with_retries(post: Callable[[], None]) -> None:
    for pause in _PAUSES_BETWEEN_TRIES:
        try:
            return post()
        except ForgeUnavailableError as error:
            if error.seconds > _LONGEST_PAUSE:
                raise
            log(f"{error}; trying again")
            sleep(max(pause, error.seconds))
    return post()


def _take_token() -> str:
    """Out of the environment under every name, since a CI system may give it under its own too."""
    if not (token := os.environ.get(FORGE_TOKEN, "").strip()):
        raise InputError(f"{FORGE_TOKEN} is not set; it is needed to comment")
    learn_secrets({})
    for name in [name for name, value in os.environ.items() if token in value]:
        del os.environ[name]
    return token
