"""Which law a scaling curve follows.

Under each law, value = a + b f(ranks), with relative errors. Their scale is unknown: a prior
centres it on what was measured, and a bad fit raises it. So a law's likelihood is

    (PRIOR_POINTS + chi squared) ** -((PRIOR_POINTS + points) / 2),

and each fitted coefficient costs a factor of `_COST_OF_A_COEFFICIENT`. The rivals are other
powers, and each law with a jump between two rank counts, as at a change of protocol. If one of
those wins, no law does.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from pgaswatch.statistics.model.launches import Floats

Law = Literal["falling", "constant", "logarithmic", "square root", "linear", "quadratic"]

FEWEST_POINTS = 5
LEAST_SPAN = 16
"""The largest rank count over the smallest. Over less, any two laws look alike."""
SURE = 0.9

_TERMS: dict[Law, Callable[[Floats], Floats]] = {
    "falling": np.reciprocal,
    "logarithmic": np.log,
    "square root": np.sqrt,
    "linear": np.positive,
    "quadratic": np.square,
}
_OTHER_POWERS = (-1 / 2, 1 / 4, 1 / 3, 2 / 3, 3 / 4, 5 / 4, 3 / 2, 3)
# No real curve follows its law more closely, however often it is launched.
_LEAST_ERROR = 0.02
_LARGEST_MISFIT = 0.1
_LEAST_GROWTH = 0.15
_PRIOR_POINTS = 4
_COST_OF_A_COEFFICIENT = 8


@dataclass(frozen=True)
class Growth:
    law: Law
    probability: float
    """Among the laws that were tried, and their rivals."""


def has_enough_points(ranks: Floats) -> bool:
    return len(ranks) >= FEWEST_POINTS and bool(ranks.max() >= LEAST_SPAN * ranks.min())


def fit_growth(ranks: Floats, values: Floats, errors: Floats) -> Growth | None:
    """`ranks` rise, and `errors` are relative. None for too few points, or if no law is near."""
    if not has_enough_points(ranks) or values.min() <= 0 or values.max() > 1e30 * values.min():
        return None
    curve = _Curve(values / values.min(), np.hypot(errors, _LEAST_ERROR))
    terms: dict[Law, list[Floats]] = {"constant": []}
    terms |= {law: [term(ranks / ranks[0])] for law, term in _TERMS.items()}
    fits = {law: curve.fit(own) for law, own in terms.items()}
    jumps = [(ranks >= count).astype(float) for count in ranks[1:]]
    rivals = sum(curve.fit(own, jump)[0] for own in terms.values() for jump in jumps) / len(jumps)
    powers = [curve.fit([(ranks / ranks[0]) ** power])[0] for power in _OTHER_POWERS]
    rivals += sum(powers) / len(powers)
    best = max(fits, key=lambda law: fits[law][0])
    weight, misfit = fits[best]
    if misfit > _LARGEST_MISFIT or not weight:
        return None
    return Growth(best, weight / (rivals + sum(other for other, _ in fits.values())))


@dataclass(frozen=True)
class _Curve:
    values: Floats
    errors: Floats

    def fit(self, terms: list[Floats], *jumps: Floats) -> tuple[float, float]:
        """The model's weight, and its relative misfit in the root mean square."""
        columns = np.column_stack([np.ones_like(self.values), *terms, *jumps])
        scaled = columns / (self.values * self.errors)[:, None]
        sizes = np.linalg.norm(scaled, axis=0)
        coefficients = np.linalg.lstsq(scaled / sizes, 1 / self.errors, rcond=None)[0] / sizes
        # A term or jump that hardly matters would only repeat a simpler model.
        if terms and coefficients[1] * np.ptp(terms[0]) < _LEAST_GROWTH:
            return 0.0, np.inf
        if jumps and abs(coefficients[-1]) < _LEAST_GROWTH * self.values[jumps[0].argmax() - 1]:
            return 0.0, np.inf
        misses = columns @ coefficients / self.values - 1
        chi_squared = np.sum((misses / self.errors) ** 2)
        likelihood = (1 + chi_squared / _PRIOR_POINTS) ** -((_PRIOR_POINTS + len(misses)) / 2)
        weight = likelihood / _COST_OF_A_COEFFICIENT ** columns.shape[1]
        return float(weight), float(np.sqrt(np.mean(misses**2)))
