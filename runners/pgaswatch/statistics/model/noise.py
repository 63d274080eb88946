"""The distribution of a series' noise, which may be skewed, heavy-tailed or bimodal."""

import math
from dataclasses import dataclass

import numpy as np

from pgaswatch.statistics.constants import (
    KERNEL_WIDTH,
    LEAST_DEVIATION,
    MOST_JUMP,
    MOST_LOG_RATIO,
    OUTLIER,
    PRIOR_LAUNCHES,
    SLACK,
)
from pgaswatch.statistics.model.launches import Floats, Integers, Launches

# The median size of the difference of two normal numbers, in their deviations.
MEDIAN_DIFFERENCE = 0.954
TICKS_PER_DEVIATION = 4
FLOOR = math.exp(-MOST_LOG_RATIO)
_REACH = int(MOST_JUMP) * TICKS_PER_DEVIATION


def _normalised(densities: Floats) -> Floats:
    total: Floats = densities.sum(axis=-1, keepdims=True)
    return densities / total


# Densities are tables over _Z. Kernels have one width in asinh(z/2), so they widen in the tails.
_Z = np.arange(-_REACH, _REACH + 1) / TICKS_PER_DEVIATION
_WARPED = np.arcsinh(_Z / 2)
_CENTRES = np.linspace(_WARPED[0], _WARPED[-1], 121)
_KERNEL_OF = np.abs(_WARPED[:, None] - _CENTRES).argmin(axis=1)
_KERNELS = _normalised(
    np.exp(-(((_WARPED - _CENTRES[:, None]) / KERNEL_WIDTH) ** 2) / 2) / np.hypot(2, _Z)
)
# Before any noise is seen: Student's t with three degrees of freedom.
_PRIOR = PRIOR_LAUNCHES * _normalised((1 + _Z**2 / 3) ** -2)


def deviation_of(residuals: Floats) -> float:
    """The size that 68% of them stay within. For normal noise it is the standard deviation."""
    sizes = np.sort(np.abs(residuals))
    return max(float(sizes[int(0.683 * (len(sizes) - 1) + 0.5)]), LEAST_DEVIATION)


def neighbour_deviation(costs: Floats) -> float:
    """From the median difference between neighbours, few of which span a step."""
    return neighbour_deviation_of(np.concatenate((costs[1:] - costs[:-1], costs[2:] - costs[:-2])))


def neighbour_deviation_of(differences: Floats) -> float:
    sizes = np.sort(np.abs(differences))
    return max(float(sizes[len(sizes) // 2]) / MEDIAN_DIFFERENCE, LEAST_DEVIATION)


@dataclass(frozen=True)
class Noise:
    deviation: float
    """Of one launch."""
    weight: float
    """Below 1 if neighbouring commits are correlated, and so carry less information."""
    density: Floats
    """By tick, relative to its peak."""
    floor: float
    """Is added to the density, so that no outlier decides."""

    @classmethod
    def of(
        cls, residuals: Floats, deviation: float, weight: float = 1.0, floor: float = FLOOR
    ) -> "Noise":
        kernels = _KERNEL_OF.take(_ticks(residuals, deviation) + _REACH, mode="clip")
        density = np.bincount(kernels, minlength=len(_KERNELS)) @ _KERNELS + _PRIOR
        return cls(deviation, weight, density / density.max(), floor)

    @classmethod
    def around(cls, launches: Launches, places: list[int]) -> "Noise":
        """From the residuals around the levels of the segments."""
        residuals = launches.minus(launches.levels(places))
        count, fitted = len(residuals.costs), len(places) + 1
        deviation = deviation_of(residuals.costs) * math.sqrt(count / max(count - fitted, 1))
        correlation = _autocorrelation(residuals.medians / deviation, fitted)
        # A commit beside a step may be on its wrong side, and would then vouch for itself.
        is_apart = np.ones(len(launches), bool)
        for place in places:
            is_apart[place - SLACK : place + SLACK] = False
        apart = residuals.costs[np.repeat(is_apart, launches.counts)]
        return cls.of(apart, deviation, (1 - correlation) / (1 + correlation))

    def ticks(self, costs: Floats) -> Integers:
        return _ticks(costs, self.deviation)

    def log_likelihood(self, residual_ticks: Integers) -> Floats:
        near = np.log(self.density + self.floor).take(residual_ticks + _REACH, mode="clip")
        return near + far_tail(residual_ticks) if self.floor == FLOOR else near

    def beyond_the_floor(self, residuals: Floats) -> Floats:
        """What the floor hides of the log-likelihood. It can place a step, but not prove one."""
        density = self.density.take(self.ticks(residuals) + _REACH, mode="clip")
        return -np.log1p(self.floor / density)


def far_tail(ticks: Integers) -> Floats | float:
    """Beyond the table the density falls again, so a large step shows even if it adds noise."""
    distances = np.abs(ticks)
    return -4 * np.log(np.maximum(distances / _REACH, 1)) if distances.max() > _REACH else 0.0


def _ticks(costs: Floats, deviation: float) -> Integers:
    return np.rint(costs * (TICKS_PER_DEVIATION / deviation)).astype(np.intp)


def _autocorrelation(residuals: Floats, segments: int) -> float:
    """At lag 1, without outliers, corrected for the fitted levels and shrunk for few commits."""
    count = len(residuals)
    clipped = np.minimum(np.maximum(residuals, -OUTLIER), OUTLIER)
    clipped -= clipped.sum() / count
    correlation = float(clipped[1:] @ clipped[:-1]) / (float(clipped @ clipped) + 1e-9)
    return min(max(correlation + (segments + 1) / count, 0.0), 0.7) * count / (count + 20)
