"""Removes from text what differs between any two builds: paths, versions, hashes and dates."""

import re
from collections.abc import Sequence

_STAMP = re.compile(
    rb"""
    (?<![\w.]) v? \d+\.\d+\.\d+ (?!\.\d) [\w+-]*    # not 127.0.0.1, nor a default such as 0.5
    | -\d+-g[0-9a-f]{7,40} (-dirty)?
    | \b (?=[0-9]*[a-f]) (?=[a-f]*[0-9]) [0-9a-f]{7,64} \b
    | \b ((Mon|Tue|Wed|Thu|Fri|Sat|Sun)\ )? (Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\ +\d\d?
      (\ \d{4})?
    | \d{4}-\d\d-\d\d
    | \d\d:\d\d:\d\d (\ [A-Z]{3,4})? (\ \d{4})?
    """,
    re.VERBOSE,
)
_NAMED_VERSION = re.compile(rb"(version\W{1,3})\d[\w.-]*", re.IGNORECASE)


def without_stamps(text: bytes, own: Sequence[bytes]) -> bytes:
    """`own` are this build's folder and its commit's short hash, which may be all digits."""
    for stamp in own:
        text = text.replace(stamp, b"")
    return _NAMED_VERSION.sub(rb"\1", _STAMP.sub(b"", text))
