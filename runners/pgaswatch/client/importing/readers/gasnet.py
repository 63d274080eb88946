"""GASNet's testsmall and testlarge: a line for each sender, operation and size."""

import re
from collections.abc import Iterator

from pgaswatch.client.importing.log_tables import NUMBER
from pgaswatch.client.importing.readings import Measure, Reading
from pgaswatch.client.importing.source import Source

NAME = "GASNet's tests"

_TITLE = re.compile(r"=====> (\w+) nprocs=(\d{1,9})")
_ROW_START = r"(?:[A-Z]:|Proc)\s+(?P<rank>\d{1,9}) -\s+(?P<bytes>\d{1,18}) byte :"
_ROW = re.compile(
    rf"{_ROW_START}\s+\d+ iters,\s+"
    rf"(?:latency\s+{NUMBER} us total,\s+(?P<latency>{NUMBER}) us ave\."
    rf"|throughput\s+(?P<throughput>{NUMBER}) (?P<prefix>[KM])B/sec)"
    r"\s+\((?P<operation>.+?)(?: latency| throughput)?\)$"
)
_PART_OF_A_ROW = re.compile(r"\d byte :|\d iters,\s+(?:latency|throughput)")
_WANTED = re.compile(r"=====>|.*(?:byte :|iters,)")


def recognises(source: Source) -> bool:
    return source.has_line("nprocs=", _TITLE) or source.has_line("iters,", _ROW)


def read(source: Source) -> Iterator[Reading]:
    program, ranks = "test", None
    for line in source.lines(_WANTED):
        if title := _TITLE.match(line.text):
            program, ranks = title[1], int(title[2])
        elif row := _ROW.match(line.text):
            params = {"operation": row["operation"], "bytes": int(row["bytes"])}
            value = float(row["latency"] or row["throughput"])
            if not value:
                source.warn(line.number, "0 means too few iterations for its timer; left out")
                continue
            if ranks is None:
                source.require_ranks(line.number, f"gasnet_{program}")
            if row["latency"]:
                measure = Measure("latency", "us", "lower")
            else:
                # It prints KB and MB, and divides by 2^10 and 2^20.
                measure = Measure("bandwidth", f"{row['prefix']}iB/s", "higher")
            yield source.figure(
                line.number,
                measure,
                value,
                benchmark=f"gasnet_{program}",
                params=params | ({"sender": int(row["rank"])} if int(row["rank"]) else {}),
                ranks=ranks,
            )
        elif _PART_OF_A_ROW.search(line.text):
            source.warn(line.number, "this row is cut off or garbled; left out")
