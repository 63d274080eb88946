"""The one line of a failure's message that a sentence quotes."""

import re

_SIGNAL = re.compile(
    r"\bSIG(SEGV|BUS|ILL|FPE|ABRT|KILL|TRAP)\b|(?i:\bsignal:? \(?\d+|segmentation fault|bus error)"
)
_TIMEOUT = re.compile(r"did not finish|timed out|time limit", re.IGNORECASE)


def cause_in(message: str | None) -> str:
    """The first line, or else the last that names a signal. One after a timeout is our own."""
    first, *others = (message or "").strip().split("\n")
    if _SIGNAL.search(first) or _TIMEOUT.search(first):
        return first
    return next((line.strip() for line in reversed(others) if _SIGNAL.search(line)), first)
