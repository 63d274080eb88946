from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch.statistics.model.newest import FEWEST_COMMITS
from pgaswatch_server.detection.claims.lapses import newest_verdict
from pgaswatch_server.detection.claims.schemas import Claim, ClaimView, CommitVerdict, LatestVerdict
from pgaswatch_server.detection.claims.shipped import SHIPPED_CLAIMS
from pgaswatch_server.detection.claims.verdicts import judge_claim, pairs_of
from pgaswatch_server.history.timeline import Timeline, load_timeline
from pgaswatch_server.platform.core.errors import ConflictError, NotFoundError
from pgaswatch_server.platform.models.claims import UserClaim
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.queue import request_analysis
from pgaswatch_server.results.series.histories import Runs

_COMMITS_FOR_THE_LATEST = 40


def claims_of(session: Session, project: Project) -> list[Claim]:
    """A project's own claim replaces a shipped one of the same name."""
    stored = select(UserClaim.definition).filter_by(project_id=project.id).order_by(UserClaim.name)
    own = map(Claim.model_validate, session.scalars(stored))
    return list({claim.name: claim for claim in [*SHIPPED_CLAIMS, *own]}.values())


def get_claim(session: Session, project: Project, name: str) -> Claim:
    for claim in claims_of(session, project):
        if claim.name == name:
            return claim
    raise NotFoundError("claim", f"the project has no claim '{name}'")


def add_claim(session: Session, project: Project, claim: Claim) -> None:
    row = {"project_id": project.id, "name": claim.name, "definition": claim.model_dump()}
    added = insert(UserClaim).values(row).on_conflict_do_nothing().returning(UserClaim.name)
    if session.scalar(added) is None:
        raise ConflictError("name", f"the project has a claim '{claim.name}' already")
    request_analysis(session, project.id)


def remove_claim(session: Session, project: Project, name: str) -> None:
    stored = session.get(UserClaim, (project.id, name))
    if stored is None:
        raise NotFoundError("claim", f"the project has no claim of its own named '{name}'")
    session.delete(stored)
    request_analysis(session, project.id)


class Judge:
    """Judges a project's claims by its stored results."""

    def __init__(self, session: Session, project: Project) -> None:
        self._session, self._project = session, project

    @cached_property
    def _timeline(self) -> Timeline:
        return load_timeline(self._session, self._project)

    @cached_property
    def _runs(self) -> Runs:
        return Runs(self._session, self._project.id, self._timeline)

    def verdicts(self, claim: Claim, machine: str, config: str) -> list[CommitVerdict]:
        """At each commit that measured both variants."""
        judged = judge_claim(claim, self._runs.histories(self._members(claim, machine, config)))
        hashes = list(self._timeline.position_of_hash)
        return [
            CommitVerdict.model_validate({"commit": hashes[position], **asdict(judgement)})
            for position, judgement in judged.items()
        ]

    def view_of(self, claim: Claim) -> ClaimView:
        measuring = select(Series.machine, Series.config).distinct()
        measuring = measuring.filter_by(
            project_id=self._project.id, benchmark=claim.benchmark, variant=claim.subject
        )
        latest = [
            verdict
            for machine, config in sorted(self._session.execute(measuring))
            if (verdict := self._latest(claim, machine, config))
        ]
        return ClaimView(**claim.model_dump(), shipped=claim in SHIPPED_CLAIMS, latest=latest)

    def _members(self, claim: Claim, machine: str, config: str) -> Sequence[Series]:
        query = select(Series).where(Series.variant.in_([claim.subject, claim.reference]))
        query = query.filter_by(project_id=self._project.id, machine=machine, config=config)
        return self._session.scalars(query.filter_by(benchmark=claim.benchmark, muted=False)).all()

    def _latest(self, claim: Claim, machine: str, config: str) -> LatestVerdict | None:
        """Reads the newest commits, and older ones only while too few have a verdict."""
        members, commits = self._members(claim, machine, config), _COMMITS_FOR_THE_LATEST
        while True:
            runs = self._runs.latest(machine, config, commits)
            histories, measured = self._runs.histories(members, runs), sorted(set(runs.values()))
            judged = judge_claim(claim, histories)
            has_read_all = len(measured) < commits or not any(pairs_of(claim, histories))
            if len(judged) >= FEWEST_COMMITS or has_read_all:
                break
            commits *= 4
        if not judged:
            return None
        position, lapsed = newest_verdict(claim, histories, list(judged), measured)
        hashes, judgement = list(self._timeline.position_of_hash), judged[position]
        fields = {"machine": machine, "config": config, "commit": hashes[position], "lapse": None}
        fields = asdict(judgement) | fields
        if lapsed:
            lapse = {"reason": lapsed.reason, "since": hashes[lapsed.since]}
            lapse["last_verdict"] = judgement.verdict
            return LatestVerdict.model_validate(fields | {"verdict": "undecided", "lapse": lapse})
        return LatestVerdict.model_validate(fields)
