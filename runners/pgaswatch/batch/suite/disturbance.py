"""Repeats a launch whose ranks had to share their cores with other work."""

from collections.abc import Callable, Iterable, Sequence

from pgaswatch.documents.runs import Result

_MOST_REPEATS = 2


def repeat_disturbed(
    results: Sequence[Result],
    launch_again: Callable[[list[str]], Sequence[Result]],
    is_affordable: Callable[[], bool] = lambda: True,
) -> list[Result]:
    """`launch_again` takes the variants to repeat.

    A timing is replaced by how little it was denied, never by how fast it was, which would bias it.
    """
    kept = {result.series_key(): result for result in results}
    for _ in range(_MOST_REPEATS):
        variants = list(dict.fromkeys(old.variant for old in kept.values() if old.disturbed))
        if not variants or not is_affordable():
            break
        for new in launch_again(variants):
            old = kept.get(key := new.series_key())
            if old and old.disturbed and (new.status == "wrong" or _was_denied_less(new, old)):
                kept[key] = new
    return list(kept.values())


def describe_disturbance(results: Iterable[Result]) -> str | None:
    """A warning for the user, if any timing is still disturbed."""
    timed = [result for result in results if result.status == "ok"]
    if not (disturbed := [result for result in timed if result.disturbed]):
        return None
    worst = max(result.denied or 0 for result in disturbed)
    return (
        f"{len(disturbed)} of {len(timed)} timings are marked disturbed: other work kept a rank "
        f"off its core for up to {worst:.0%} of the time. They raise no alert and decide no verdict"
    )


def _was_denied_less(new: Result, old: Result) -> bool:
    return new.status == "ok" and (not new.disturbed or (new.denied or 0) < (old.denied or 1))
