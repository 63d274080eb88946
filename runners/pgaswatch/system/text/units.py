"""Values in the units that people read.

units.json is the one table of units, which the dashboard reads too. In each of its scales, a unit
is 1,000 times the one before. Its multiples can be converted, but are never chosen for display.
"""

import json
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from pgaswatch.documents.counts import COUNT_UNIT

_TABLE = json.loads(Path(__file__).with_name("units.json").read_bytes())
_SCALES: dict[str, list[str]] = {scale["unprefixed"]: scale["units"] for scale in _TABLE["scales"]}
# Each unit as a number of the smallest unit of its scale.
_SIZES: dict[str, tuple[int, str]] = {
    unit: (1000**step, scale["units"][0])
    for scale in _TABLE["scales"]
    for step, unit in enumerate(scale["units"])
}
_SIZES |= {
    name: (count * _SIZES[unit][0], _SIZES[unit][1])
    for name, (count, unit) in _TABLE["multiples"].items()
}
_MEMORY_WORDS = {"memory", "mem", "peakmem", "rss", "maxrss", "heap"}
_LARGE_NUMBERS = {"million": 1e6, "billion": 1e9, "trillion": 1e12}


def conversion_factor(unit: str, to: str) -> Fraction | None:
    """What a value in `unit` is multiplied by. None if the two do not measure the same thing."""
    (size, base), (other_size, other_base) = (
        _SIZES.get(_TABLE["spellings"].get(name, name), (1, name)) for name in (unit, to)
    )
    return Fraction(size, other_size) if base == other_base else None


def is_time_or_rate(unit: str) -> bool:
    """Whether "slower" and "faster" describe a change of it."""
    return _TABLE["spellings"].get(unit, unit) in _SCALES["s"] or unit.endswith(("/s", "/sec"))


def is_bytes(unit: str) -> bool:
    return conversion_factor(unit, "B") is not None


def is_memory(unit: str, metric: str) -> bool:
    return is_bytes(unit) and bool(_MEMORY_WORDS & set(re.findall(r"[a-z]+", metric.lower())))


def is_used_up(unit: str, metric: str) -> bool:
    """Whether a program "uses" more of it, where it would "be" slower or larger."""
    return is_memory(unit, metric) or unit in _TABLE["counts"]


def words_for_change(unit: str, metric: str = "", better: str = "lower") -> tuple[str, str]:
    """For the worse, and for the better."""
    if unit == COUNT_UNIT:
        return "costlier", "cheaper"
    if is_memory(unit, metric):
        more, less = "more memory", "less memory"
    elif is_bytes(unit):
        more, less = "larger", "smaller"
    elif unit in _TABLE["counts"]:
        more, less = f"more {unit}", f"fewer {unit}"
    else:
        return ("slower", "faster") if is_time_or_rate(unit) else ("worse", "better")
    return (more, less) if better == "lower" else (less, more)


def format_value(value: float, unit: str) -> str:
    """(1.2e-7, "s") becomes "120 ns". A unit that has a prefix stays as its tool chose it."""
    if unit == COUNT_UNIT and value >= 100:
        return f"{value:,.0f} {unit}"
    rounded = float(f"{value:.3g}")
    if rounded and (names := _SCALES.get(unit)):
        sizes = {
            name: float(f"1e{3 * (step - names.index(unit))}") for step, name in enumerate(names)
        }
        unit = next((name for name in reversed(names) if rounded >= sizes[name]), names[0])
        rounded /= sizes[unit]
    return f"{_without_exponent(rounded)} {unit}".strip()


def _without_exponent(number: float) -> str:
    """9.99e7 becomes "99.9 million". Only a number of extreme size keeps its exponent."""
    for word, size in _LARGE_NUMBERS.items():
        if size <= number < 1000 * size:
            return f"{number / size:g} {word}"
    return f"{Decimal(f'{number:g}'):f}" if 1e-7 <= number < 1e-4 else f"{number:g}"
