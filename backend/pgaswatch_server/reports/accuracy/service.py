from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from pgaswatch.documents.counts import COUNT_UNIT
from pgaswatch_server.history.queries import in_history
from pgaswatch_server.platform.models.alerts import Alert, Change
from pgaswatch_server.platform.models.commits import BranchCommit, Commit
from pgaswatch_server.platform.models.projects import Project
from pgaswatch_server.platform.models.runs import HAS_CODE, IS_NOT_RETRACTED, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.reports.accuracy.schemas import Accuracy, FamilyAccuracy
from pgaswatch_server.results.series.sensitivity import detectable_change

_Place = tuple[str, str]


def accuracy_of(session: Session, project: Project) -> list[Accuracy]:
    trials, alarms = _trials(session, project), _false_alarms(session, project)
    families = _families(session, project)
    return [
        Accuracy(
            machine=place[0],
            config=place[1],
            trials=trials[place],
            false_alarms=alarms.get(place, 0),
            families=families[place],
        )
        for place in sorted({*trials, *families})
    ]


def _trials(session: Session, project: Project) -> Counter[_Place]:
    query = (
        select(Run.machine, Run.config, BranchCommit.position, Run.code)
        .distinct()
        .join_from(Run, Commit)
        .join(BranchCommit, in_history(session, project))
        .where(Run.project_id == project.id, Run.is_launched, IS_NOT_RETRACTED, HAS_CODE)
    )
    digests: defaultdict[tuple[_Place, str], dict[int, str]] = defaultdict(dict)
    for machine, config, position, code in session.execute(query):
        for benchmark, digest in code.items():
            digests[(machine, config), benchmark][position or 0] = digest
    trials = {
        (place, position)
        for (place, _), own in digests.items()
        for (_, old), (position, new) in pairwise(sorted(own.items()))
        if old == new
    }
    return Counter(place for place, _ in trials)


def _false_alarms(session: Session, project: Project) -> dict[_Place, int]:
    query = (
        select(Series.machine, Series.config, func.count(Alert.id.distinct()))
        .join_from(Change, Series)
        .join(Alert, Alert.id == Change.alert_id)
        .where(Alert.project_id == project.id, Alert.cause == "layout", Alert.branch.is_(None))
        .where(~Alert.suspected, ~Alert.withdrawn)
        .group_by(Series.machine, Series.config)
    )
    return {(machine, config): count for machine, config, count in session.execute(query)}


def _families(session: Session, project: Project) -> defaultdict[_Place, list[FamilyAccuracy]]:
    query = select(Series).where(Series.project_id == project.id, Series.noise.is_not(None))
    smallest = defaultdict(list)
    for series in session.scalars(query.where(Series.unit != COUNT_UNIT)):
        if change := detectable_change(series, project.smallest_change):
            smallest[(series.machine, series.config), series.benchmark].append(change)
    found = defaultdict(list)
    for (place, benchmark), changes in sorted(smallest.items()):
        found[place].append(FamilyAccuracy(benchmark=benchmark, detectable_change=median(changes)))
    return found
