"""What an import and its dry run both require of a file's results."""

from collections.abc import Iterator

from pgaswatch.client.importing.dates import is_in_the_future
from pgaswatch.client.importing.formats import Reader, stream_source
from pgaswatch.client.importing.readings import Origin, Reading
from pgaswatch.client.importing.series_units import SeriesUnits
from pgaswatch.client.importing.source import Source
from pgaswatch.client.transfer.runs import place_of


def checked_readings(
    source: Source, readers: list[Reader], given: Origin, units: SeriesUnits
) -> Iterator[Reading]:
    passed = None
    for reading in stream_source(source, readers):
        if (date := given.date or reading.origin.date) and date != passed:
            # Its commit would stay the branch's tip until then.
            if is_in_the_future(date):
                raise source.fault(reading.line, f"the date {date:%Y-%m-%d %H:%M} is in the future")
            passed = date
        place, former = place_of(reading.origin, given), reading.former
        is_continued = former is not None and units.has(former.series, place)
        named = reading._replace(template=former) if former and is_continued else reading
        units.check(source, named, place)
        yield named
