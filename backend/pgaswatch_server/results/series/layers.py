"""Which of GASNet's series does the same as one of UPC++'s, without UPC++."""

from collections.abc import Iterable

from pgaswatch_server.platform.models.series import Series

# Elsewhere the two variants' names begin with the same word.
_RENAMED = {("rma", "eager"): "rma", ("rma", "defer"): "rma", ("rpc", "rpc"): "am"}
_SAME = ("machine", "config", "benchmark", "metric", "params", "ranks", "nodes", "unit", "better")


def gasnet_variant_under(series: Series) -> str | None:
    runtime, _, name = series.variant.partition("/")
    word = name.partition("-")[0]
    return f"gasnet/{_RENAMED.get((series.benchmark, word), word)}" if runtime == "upcxx" else None


def gasnet_series_under(series: Series, among: Iterable[Series]) -> Series | None:
    variant = gasnet_variant_under(series)
    alike = (other for other in among if other.variant == variant)
    return next(
        (
            each
            for each in alike
            if all(getattr(each, key) == getattr(series, key) for key in _SAME)
        ),
        None,
    )
