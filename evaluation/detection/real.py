"""Scores the alerts of a real history."""

import math
import time
from collections import Counter
from dataclasses import dataclass

from evaluation.detection.searches import Move, doublings, seen_change, shared_rises
from evaluation.detection.serving import Json, wait_for_analysis
from evaluation.detection.tracks import Measured, SeriesKey, key_of
from pgaswatch.client import Client


@dataclass(frozen=True)
class Alert:
    view: Json
    good: int
    bad: int
    changes: list[Json]
    """The headline comes first."""
    series: set[SeriesKey]

    @property
    def is_above_low(self) -> bool:
        return bool(self.view["priority"] != "low")

    def covers(self, move: Move) -> bool:
        is_step_up = (self.view["kind"], self.view["shape"]) == ("regression", "step")
        overlaps = self.good < move.reach[1] and move.reach[0] < self.bad
        return is_step_up and overlaps and move.series in self.series


def analyse_again(client: Client, project: str) -> float:
    """Returns the seconds. Sending a threshold, even an unchanged one, asks for a full analysis."""
    route = f"/projects/{project}"
    wait_for_analysis(client)
    start = time.monotonic()
    client.write("PATCH", route, {"smallest_change": client.get(route)["smallest_change"]})
    wait_for_analysis(client)
    return time.monotonic() - start


def read_alerts(client: Client, project: str, measured: Measured) -> list[Alert]:
    alerts = []
    for view in client.items(f"/projects/{project}/alerts"):
        changes = client.items(f"/alerts/{view['id']}/changes", limit=10_000)
        series = {key_of(change["series"], change["series"]) for change in changes}
        good, bad = (measured.position.get(view[f"{end}_commit"], -1) for end in ("good", "bad"))
        alerts.append(Alert(view, good, bad, changes, series))
    return sorted(alerts, key=lambda alert: alert.bad)


def report(measured: Measured, alerts: list[Alert], since: str | None) -> None:
    _count("alerts", alerts)
    if since:
        _count(f"from {since}", [alert for alert in alerts if measured.date(alert.bad) >= since])
    steps = [alert for alert in alerts if alert.view["shape"] == "step" and alert.changes]
    false = [alert for alert in steps if _is_contradicted(alert.changes[0], measured)]
    loud = [alert for alert in false if alert.is_above_low]
    print(f"  contradicted steps: {len(false)} of {len(steps)}, {len(loud)} above low")
    for alert in false:
        print(f"    #{alert.view['id']} {alert.view['priority']}: {alert.view['summary'][:150]}")
    _recall("moves of 2× to a new level", doublings(measured), alerts, measured)
    _recall("moves of 25% in five series", shared_rises(measured), alerts, measured)


def _count(title: str, alerts: list[Alert]) -> None:
    views = [alert.view for alert in alerts]
    regressions = [view for view in views if view["kind"] == "regression"]
    tally = Counter(f"{view['priority']} {view['shape']}" for view in regressions)
    loud = [view["cause"] for view in regressions if view["priority"] != "low"]
    print(f"  {title}: {dict(Counter(sorted(view['kind'] for view in views)))}")
    print(f"    regressions: {dict(sorted(tally.items()))}")
    print(f"    {len(regressions) - len(loud)} low, {len(loud)} above: {dict(Counter(loud))}")


def _is_contradicted(change: Json, measured: Measured) -> bool:
    series = change["series"]
    if min(change["before"], change["after"]) <= 0:
        return False
    stated = math.log(change["after"] / change["before"])
    stated *= 1 if series["better"] == "lower" else -1
    good, bad = (measured.position[change[f"{end}_commit"]] for end in ("good", "bad"))
    return seen_change(measured.tracks[key_of(series, series)], good, bad) * stated < stated**2 / 3


def _recall(title: str, groups: list[list[Move]], alerts: list[Alert], measured: Measured) -> None:
    """A commit's moves are covered by a step regression that spans it and has one of the series."""
    covering = [[alert for alert in alerts if any(map(alert.covers, own))] for own in groups]
    loud = sum(any(alert.is_above_low for alert in own) for own in covering)
    found = sum(map(bool, covering))
    print(f"  {title}: at {len(groups)} commits, {found} with an alert, {loud} above low")
    for moves, own in zip(groups, covering, strict=True):
        if not any(alert.is_above_low for alert in own):
            largest = max(moves, key=lambda move: move.size)
            print(
                f"    {'low' if own else 'missed'}: {measured.commits[largest.bad]['hash'][:8]} "
                f"{measured.date(largest.bad)}, {len(moves)} series, up to "
                f"{math.exp(largest.size):.2f}× in {largest.series[0]} {largest.series[2]}"
            )
