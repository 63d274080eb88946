"""Whether a step of UPC++ came from GASNet, by the same operation on GASNet alone."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from pgaswatch.statistics.constants import CONFIDENCE, NEIGHBOURS, SAME_LEVEL, USUAL_LAUNCHES
from pgaswatch.statistics.experiments.rank_sums import Shift
from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.schemas import BuildChanges
from pgaswatch_server.history.timeline import Timeline
from pgaswatch_server.platform.models.alerts import Change
from pgaswatch_server.platform.models.runs import HAD_DEDICATED_CORES, Result, Run
from pgaswatch_server.platform.models.series import Series
from pgaswatch_server.results.series.layers import gasnet_series_under, gasnet_variant_under

Layer = Literal["GASNet", "UPC++ itself"]

_MOST_ASKED = 5
# On each side of the step.
COMMITS_READ = 4 * NEIGHBOURS


def layer_of(
    session: Session, candidate: AlertCandidate, timeline: Timeline, dependencies: BuildChanges
) -> Layer | None:
    """None unless the largest change tells, and none of the next ones says otherwise."""
    is_doubted = candidate.suspected or candidate.rerun == "not_reproduced"
    if is_doubted or candidate.kind == "failure":
        return None
    if (candidate.shape, candidate.cause) != ("step", "runtime"):
        return None
    changes = [each for each in candidate.like_headline if gasnet_variant_under(each.series)]
    if not changes:
        return None
    changes.sort(key=lambda change: (change is not candidate.headline, -change.least_size))
    names = ("project_id", "machine", "config", "benchmark")
    query = select(Series).filter_by(**{name: getattr(changes[0].series, name) for name in names})
    gasnets = session.scalars(
        query.where(Series.variant.startswith("gasnet/"), ~Series.muted)
    ).all()
    good, bad = candidate.possible.good, candidate.possible.bad
    sides = timeline.commit_ids[: good + 1][::-1], timeline.commit_ids[bad:]
    first, *others = (_layer(session, each, gasnets, sides) for each in changes[:_MOST_ASKED])
    # UPC++ makes calls that our series do not, and a new GASNet may have changed only those.
    if first == "UPC++ itself" and any("gasnet" in name.lower() for name in dependencies):
        return None
    return first if set(others) <= {first, None} else None


def _layer(
    session: Session, change: Change, gasnets: Sequence[Series], sides: Sequence[Sequence[int]]
) -> Layer | None:
    """Layers add their times, so this compares differences and not ratios."""
    twin = gasnet_series_under(change.series, gasnets)
    if not (twin and change.before and change.after):
        return None
    before, after = (_nearest_costs(session, twin, side[:COMMITS_READ]) for side in sides)
    if not (before and after):
        return None
    moved = _cost(change.after, twin) - _cost(change.before, twin)
    least, most = sorted(end / moved for end in Shift(before, after).bounds(1 - CONFIDENCE))
    if least > 1 / 2:
        return "GASNet"
    return "UPC++ itself" if most < SAME_LEVEL else None


def _nearest_costs(session: Session, series: Series, nearest_first: Sequence[int]) -> list[float]:
    """The launches of as few commits as show the noise."""
    query = select(Run.commit_id, Result.value).join_from(Result, Run)
    query = query.where(Result.series_id == series.id, Result.value > 0, HAD_DEDICATED_CORES)
    launches = session.execute(query.where(Run.commit_id.in_(nearest_first))).all()
    costs: list[float] = []
    for commit_id in nearest_first:
        if len(costs) < USUAL_LAUNCHES:
            costs += [_cost(value or 1, series) for at, value in launches if at == commit_id]
    return costs


def _cost(value: float, series: Series) -> float:
    return value if series.better == "lower" else 1 / value
