from collections.abc import Collection, Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pgaswatch.statistics.consistency.cases import AT_LEAST
from pgaswatch.statistics.consistency.claims import CONSISTENCY_CLAIMS, ConsistencyClaim
from pgaswatch.statistics.model.newest import FEWEST_COMMITS
from pgaswatch_server.detection.claims.consistency import Consistency
from pgaswatch_server.detection.claims.lapses import Lapsed, newest_verdict, unreported_after
from pgaswatch_server.detection.claims.schemas import Claim, ClaimView, CommitVerdict, LatestVerdict
from pgaswatch_server.detection.claims.shipped import SHIPPED_CLAIMS
from pgaswatch_server.detection.claims.verdicts import judge_claim, pairs_of
from pgaswatch_server.history.timeline import Timeline, load_timeline
from pgaswatch_server.platform.core.errors import ConflictError, NotFoundError
from pgaswatch_server.platform.models.claims import UserClaim
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.platform.models.series_groups import GROUP_COLUMNS
from pgaswatch_server.platform.queue import request_analysis
from pgaswatch_server.results.series.histories import Runs

_COMMITS_FOR_THE_LATEST = 40
_SHARED_FIELDS = ("name", "description", "benchmark", "subject", "reference")

AnyClaim = Claim | ConsistencyClaim


def claims_of(session: Session, project: Project) -> list[Claim]:
    """A project's own claim replaces a shipped one of the same name."""
    stored = select(UserClaim.definition).filter_by(project_id=project.id).order_by(UserClaim.name)
    own = map(Claim.model_validate, session.scalars(stored))
    return list({claim.name: claim for claim in [*SHIPPED_CLAIMS, *own]}.values())


def all_claims_of(session: Session, project: Project) -> list[AnyClaim]:
    """Also those of consistency, which raise no alert."""
    of_variants = claims_of(session, project)
    taken = {claim.name for claim in of_variants}
    return [*of_variants, *(claim for claim in CONSISTENCY_CLAIMS if claim.name not in taken)]


def get_claim(session: Session, project: Project, name: str) -> AnyClaim:
    for claim in all_claims_of(session, project):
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

    @cached_property
    def _groups(self) -> set[tuple[str, ...]]:
        groups = select(*GROUP_COLUMNS).filter_by(project_id=self._project.id).distinct()
        return set(map(tuple, self._session.execute(groups)))

    def verdicts(
        self, claim: AnyClaim, machine: str, config: str, only: Collection[str] | None = None
    ) -> list[CommitVerdict]:
        """At each commit that measured both of its sides, or at `only` those hashes."""
        if (machine, config, claim.benchmark) not in self._groups:
            return []
        histories = self._runs.histories(self._members(claim, machine, config))
        hashes = list(self._timeline.position_of_hash)
        wanted = {at for at, commit in enumerate(hashes) if only is None or commit in only}
        if isinstance(claim, ConsistencyClaim):
            cases = Consistency(claim, histories)
            judged = {at: cases.verdict_at(at) for at in cases.positions if at in wanted}
        else:
            judgements = judge_claim(claim, histories)
            judged = {at: asdict(each) for at, each in judgements.items() if at in wanted}
        return [CommitVerdict(commit=hashes[at], **fields) for at, fields in judged.items()]

    def view_of(self, claim: AnyClaim) -> ClaimView:
        measuring = select(Series.machine, Series.config).distinct()
        places = sorted(self._session.execute(measuring.where(*self._scope(claim))))
        if isinstance(claim, Claim):
            latest = [self._latest(claim, *place) for place in places]
            fields = claim.model_dump() | {"kind": "variants", "shipped": claim in SHIPPED_CLAIMS}
        else:
            latest = [self._latest_consistency(claim, *place) for place in places]
            fields = {name: getattr(claim, name) for name in _SHARED_FIELDS}
            fields |= {"at_least": AT_LEAST, "metrics": list(claim.units)}
            fields |= {"kind": "consistency", "shipped": True}
        return ClaimView(**fields, latest=list(filter(None, latest)))

    def _scope(self, claim: AnyClaim) -> list[ColumnElement[bool]]:
        if isinstance(claim, Claim):
            own = Series.variant.in_([claim.subject, claim.reference])
        else:
            own = Series.metric.in_(claim.units)
        return [Series.project_id == self._project.id, Series.benchmark == claim.benchmark, own]

    def _members(self, claim: AnyClaim, machine: str, config: str) -> Sequence[Series]:
        query = select(Series).filter_by(machine=machine, config=config, muted=False)
        return self._session.scalars(query.where(*self._scope(claim))).all()

    def _latest_consistency(
        self, claim: ConsistencyClaim, machine: str, config: str
    ) -> LatestVerdict | None:
        runs = self._runs.latest(machine, config, _COMMITS_FOR_THE_LATEST)
        cases = Consistency(
            claim, self._runs.histories(self._members(claim, machine, config), runs)
        )
        if not cases.positions:
            return None
        newest = cases.positions[-1]
        fields = cases.verdict_at(newest) | {"machine": machine, "config": config}
        return self._as_latest(fields, newest, unreported_after(newest, sorted(set(runs.values()))))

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
        fields = asdict(judged[position]) | {"machine": machine, "config": config}
        return self._as_latest(fields, position, lapsed)

    def _as_latest(
        self, fields: dict[str, Any], position: int, lapsed: Lapsed | None
    ) -> LatestVerdict:
        hashes = list(self._timeline.position_of_hash)
        fields = fields | {"commit": hashes[position], "lapse": None}
        if lapsed:
            lapse = {"reason": lapsed.reason, "since": hashes[lapsed.since]}
            lapse["last_verdict"] = fields["verdict"]
            return LatestVerdict.model_validate(fields | {"verdict": "undecided", "lapse": lapse})
        return LatestVerdict.model_validate(fields)
