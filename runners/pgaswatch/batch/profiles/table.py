"""A profile's functions as rows for a person."""

from pgaswatch.documents.profiles import FunctionCost, Profile
from pgaswatch.system.text.units import format_value

_MOST_GAINS, _MOST_LOSSES = 10, 4
# Of the larger total.
_SMALLEST_SHARE = 0.002


def function_rows(profile: Profile) -> list[list[str]]:
    """Those that gained most, and then those that lost most. The first row holds the headings."""
    least = _SMALLEST_SHARE * max(profile.base, profile.head)
    gains = [cost for cost in profile.functions if cost.head - cost.base > least]
    losses = [cost for cost in profile.functions if cost.base - cost.head > least]
    what = "CPU time" if profile.unit == "s" else "Instructions"
    return [
        ["Function", f"{what}, base", "Head", "Difference", "Where", "Changed"],
        *(_row(cost, profile) for cost in [*gains[:_MOST_GAINS], *losses[-_MOST_LOSSES:]]),
    ]


def _row(cost: FunctionCost, profile: Profile) -> list[str]:
    def amount(value: float) -> str:
        return format_value(value, "s") if profile.unit == "s" else f"{value:,.1f}"

    gain = cost.head - cost.base
    caller = f"its caller {cost.changed_caller}" if cost.changed_caller else ""
    return [
        cost.function,
        amount(cost.base),
        amount(cost.head),
        f"{'+' if gain > 0 else '-'}{amount(abs(gain))}",
        cost.place(),
        "yes" if cost.touched else caller,
    ]
