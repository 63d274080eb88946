"""A correction in one sentence."""

from pgaswatch.system.text.labels import series_label
from pgaswatch_server.results.corrections.schemas import (
    CorrectionRecord,
    Direction,
    Join,
    Retraction,
)
from pgaswatch_server.results.series.joins import PLACE_FIELDS


def summarise(correction: CorrectionRecord) -> str:
    match correction.details:
        case Retraction(runs=runs, period=period) if period:
            config = f" ({period.config})" if period.config else ""
            return (
                f"Retract {len(runs):,} run{'s' * (len(runs) != 1)} on {period.machine}{config}, "
                f"from {period.start:%Y-%m-%d %H:%M} to {period.end:%Y-%m-%d %H:%M} UTC"
            )
        case Retraction(runs=runs):
            return f"Retract run {', '.join(map(str, runs))} on {correction.machine}"
        case Direction(series=series, better=better):
            return (
                f"Count {better} as better for {series_label(dict(series))} "
                f"on {series.machine} ({series.config})"
            )
        case join:
            return summarise_join(join)


def summarise_join(join: Join) -> str:
    old, new = (join.model_dump()[side] for side in ("old", "new"))
    if isinstance(join.new, dict):
        [field] = new
        scope = " and ".join(f"{key} {value}" for key, value in old.items() if key != field)
        return f"Join the {field} {old[field]} to {new[field]}{scope and f', for {scope}'}"
    before, after = (" on {} ({})".format(*map(name.get, PLACE_FIELDS)) for name in (old, new))
    return f"Join {series_label(old)}{before * (before != after)} to {series_label(new)}{after}"
