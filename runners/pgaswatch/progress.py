"""Progress goes to standard error as plain lines, which suit a terminal and a CI log alike."""

import sys


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
