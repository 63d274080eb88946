"""The stalls of a track, as changes: some samples or launches became slow."""

import math
from collections.abc import Iterator

import numpy as np

from pgaswatch.documents.runs import MAX_SAMPLE
from pgaswatch.job_documents import Intermittency
from pgaswatch.statistics.constants import NEIGHBOURS
from pgaswatch.statistics.history.stalls import Stall, find_stalls
from pgaswatch.statistics.model.launches import Floats, Launches
from pgaswatch_server.detection.change_context import ChangeContext
from pgaswatch_server.detection.hosts import note_hosts_of_hits
from pgaswatch_server.detection.schemas import Rate
from pgaswatch_server.detection.steps import change_at, describe, sides_of
from pgaswatch_server.detection.tracks import Track
from pgaswatch_server.platform.models.alerts import Change


def stall_changes(track: Track, context: ChangeContext) -> Iterator[Change]:
    places = sorted({*(point.index for point in track.changes.points), *track.batch_steps})
    counts = track.launches.counts
    levels = np.repeat(track.launches.levels(places), counts)
    means = track.launches.costs + track.worse * track.rows["excess"]
    for stall in find_stalls(Launches.from_flat(means - levels, counts)):
        point, (old, new) = stall.point, stall.sides
        usual = levels[track.rows_of(point.index, point.index + 1).start]
        usual += (means - levels)[track.rows_of(old.start, old.stop)].mean()
        before, after = (
            min(math.exp(min(track.worse * cost, 700)), MAX_SAMPLE)
            for cost in (usual, usual + stall.effect.size)
        )
        change = change_at(track, point, stall.ended, sides_of(track, point), context)
        describe(change, track, "stall", before, after, stall.effect)
        rate = _rate(track, stall, levels, context)
        hits = (means - levels)[track.rows_of(new.start, new.stop)] > stall.bar
        note_hosts_of_hits(change, track.between(new.start, new.stop), hits.tolist(), context)
        rate.in_launches = Intermittency(
            rate=float(hits.mean()), slower_by=math.expm1(min(stall.bar, 700))
        )
        change.rate = rate.model_dump()
        change.fresh = len(track) - point.index <= NEIGHBOURS
        yield change


def _rate(track: Track, stall: Stall, levels: Floats, context: ChangeContext) -> Rate:
    """Of launches if most of the slow samples are in launches that are slow as a whole."""
    of_samples, of_launches = [], []
    for side in stall.sides:
        rows = track.rows_of(side.start, side.stop)
        samples = context.samples(track.series.id, track.between(side.start, side.stop))
        counts = [len(own) for own in samples]
        costs = track.worse * np.log(np.maximum(np.concatenate(samples), 1e-300))
        of_samples.append(costs - np.repeat(levels[rows], counts))
        of_launches.append(track.launches.costs[rows] - levels[rows])
    is_slow = of_samples[1] > stall.bar
    is_whole = np.repeat(of_launches[1] > stall.bar, counts)[is_slow].mean() > 1 / 2
    old, new = of_launches if is_whole else of_samples
    before, after = ((int((side > stall.bar).sum()), len(side)) for side in (old, new))
    factor = math.exp(min(float(np.median(new[new > stall.bar])), 700))
    return Rate(of="launches" if is_whole else "samples", before=before, after=after, factor=factor)
