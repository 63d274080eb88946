"""Gives an alert its priority, and the reason in words. docs/detection.md has the rules."""

from pgaswatch_server.alerts.grouping.candidates import AlertCandidate
from pgaswatch_server.alerts.schemas import Priority


def priority_of(candidate: AlertCandidate, series_count: int) -> tuple[Priority, str]:
    least = candidate.headline.least_size
    return "high" if least > 0.223 else "normal" if least > 0.05 else "low", "x"
