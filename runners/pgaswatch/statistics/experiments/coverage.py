"""Accounts for the series of a comparison that lack a timing at one of its commits."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Literal, get_args

from pgaswatch.documents.counts import COUNT_UNIT

LAUNCH_METRIC = "launch"
"""A launch that dies reports one result under this metric, in place of its series."""
NO_LONGER_REPORTED = "no longer reported"

Omission = Literal[
    "unlike",
    "new",
    "disturbed",
    "oversubscribed",
    "failing",
    "unsupported",
    "unmeasured",
    "muted",
    "control",
]
_PHRASES: dict[Omission, str] = {
    "unlike": "measured on unlike machines",
    "unmeasured": "measured for only one side",
    "control": "of controls",
}


class Outcome(IntEnum):
    """What a series gave at a commit. Of several launches, the highest counts."""

    ABSENT = 0
    UNSUPPORTED = 1
    FAILED = 2
    OVERSUBSCRIBED = 3
    DISTURBED = 4
    TIMED = 5

    @property
    def worked(self) -> bool:
        return self > Outcome.FAILED


def omission(base: Outcome, head: Outcome) -> Omission:
    """Why a series that did not break cannot be compared."""
    if base.worked and head.worked:
        return "oversubscribed" if Outcome.OVERSUBSCRIBED in (base, head) else "disturbed"
    if head.worked:
        return "new"
    return "unsupported" if Outcome.UNSUPPORTED in (head, max(base, head)) else "failing"


def describe_omissions(counts: Mapping[Omission, int]) -> str:
    """A sentence that begins with a space, or nothing."""
    parts = [
        f"{counts[reason]} {_PHRASES.get(reason, reason)}"
        for reason in get_args(Omission)
        if counts.get(reason)
    ]
    return f" Series not compared: {'; '.join(parts)}." if parts else ""


def is_breakage(head: Outcome, unit: str) -> bool:
    """For a series that worked at the base. An operation that cannot be counted still works."""
    return not head.worked and (head, unit) != (Outcome.UNSUPPORTED, COUNT_UNIT)
