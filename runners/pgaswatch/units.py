"""Values in the units that people read."""

_TIMES = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")]
_RATES = [(1e12, "TB/s"), (1e9, "GB/s"), (1e6, "MB/s"), (1e3, "kB/s"), (1.0, "B/s")]
_SOLVE_RATES = [(1e9, "GDOF/s"), (1e6, "MDOF/s"), (1e3, "kDOF/s"), (1.0, "DOF/s")]
_SCALES = {"s": _TIMES, "B/s": _RATES, "DOF/s": _SOLVE_RATES}


def format_value(value: float, unit: str) -> str:
    """(1.2e-7, "s") becomes "120 ns"."""
    rounded = float(f"{value:.3g}")
    scales = _SCALES.get(unit)
    if scales and rounded:
        size, unit = next((scale for scale in scales if rounded >= scale[0]), scales[-1])
        rounded /= size
    return f"{rounded:g} {unit}".strip()
