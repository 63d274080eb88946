"""Reads call stacks from the output of `perf script`."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from math import inf

from pgaswatch.batch.profiles.stacks import TIMED_REGION, Address, AddressStack

SCRIPT_OPTIONS = ("--ns", "--no-inline", "--no-demangle", "--fields=time,period,ip,sym,dso")

_SAMPLE = re.compile(r"^ *(\d+\.\d+): +(\d+).*\n((?:\t.*\n)*)", re.MULTILINE)
_FRAME = re.compile(r"^\t *([0-9a-f]+) (\S+) \((.*)\)$", re.MULTILINE)
_UNKNOWN = "[unknown]"


def read_perf_script(
    text: str, regions: Sequence[tuple[float, float]]
) -> dict[AddressStack, float]:
    """The CPU seconds of each stack within the timed `regions`. Addresses are file offsets."""
    stacks: defaultdict[AddressStack, float] = defaultdict(float)
    for moment, nanoseconds, lines in _SAMPLE.findall(text):
        latest = bisect_right(regions, (float(moment), inf)) - 1
        if latest < 0 or float(moment) > regions[latest][1]:
            continue
        innermost_first = []
        for offset, symbol, binary in _FRAME.findall(lines):
            if symbol == TIMED_REGION:
                break
            innermost_first.append(Address(binary, int(offset, 16), symbol.removeprefix(_UNKNOWN)))
        stacks[tuple(reversed(innermost_first))] += int(nanoseconds) / 1e9
    return stacks
