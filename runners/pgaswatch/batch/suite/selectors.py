"""The arguments with which a benchmark program measures only some of its series."""

from collections.abc import Mapping

from pydantic import JsonValue

from pgaswatch.documents.counts import counted_metric, counted_params
from pgaswatch.job_documents import SeriesName


def selector_of(series: SeriesName) -> str:
    return count_selector_of(series) if series.is_count else _selector(series.metric, series.params)


def count_selector_of(series: SeriesName) -> str:
    """Selects the count of the series' operation, by whichever counter."""
    return _selector(counted_metric(series.metric), counted_params(series.benchmark, series.params))


def _selector(metric: str, params: Mapping[str, JsonValue]) -> str:
    """A param that the program might print otherwise is left out, which only selects more."""
    settings = [
        f"{name}={value}"
        for name, value in params.items()
        if (type(value) is str or (type(value) is int and abs(value) < 1e15))
        and not {",", "="} & set(f"{name}{value}")
    ]
    return ",".join([metric, *settings])
