"""Estimates the distribution of a series' noise, which may be skewed, heavy-tailed or bimodal."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from pgaswatch.statistics.history.launches import Floats, Integers, Launches

# Exact counts have no noise, and this floor avoids a division by zero.
_LEAST_DEVIATION = 1e-3
# However far off a launch is, it is at most e^6.5 times less likely than a typical one.
_MAX_LOG_RATIO = 6.5
TICKS_PER_DEVIATION = 4
_REACH = 40 * TICKS_PER_DEVIATION
_PRIOR_LAUNCHES = 6


def _normalised(densities: Floats) -> Floats:
    total: Floats = densities.sum(axis=-1, keepdims=True)
    return densities / total


# Densities are tables over _Z. Kernels have one width in asinh(z/2), so they widen in the tails.
_Z = np.arange(-_REACH, _REACH + 1) / TICKS_PER_DEVIATION
_WARPED = np.arcsinh(_Z / 2)
_CENTRES = np.linspace(_WARPED[0], _WARPED[-1], 121)
_KERNEL_OF = np.abs(_WARPED[:, None] - _CENTRES).argmin(axis=1)
_KERNELS = _normalised(np.exp(-(((_WARPED - _CENTRES[:, None]) / 0.18) ** 2) / 2) / np.hypot(2, _Z))
_STUDENT_3 = _normalised((1 + _Z**2 / 3) ** -2)


def robust_deviation(residuals: Floats, fraction: float) -> float:
    """The standard deviation of a normal distribution with the same quantile at `fraction`."""
    sizes = np.sort(np.abs(residuals))
    quantile = float(sizes[int(fraction * (len(sizes) - 1))])
    return max(quantile / NormalDist().inv_cdf((1 + fraction) / 2), _LEAST_DEVIATION)


def neighbour_deviation(values: Floats) -> float:
    """Estimates the noise from differences between neighbours, few of which span a step."""
    differences = np.concatenate((values[1:] - values[:-1], values[2:] - values[:-2]))
    return robust_deviation(differences / math.sqrt(2), 0.55)


@dataclass(frozen=True)
class Noise:
    deviation: float
    """The standard deviation of one launch, ignoring outliers."""
    weight: float
    """Below 1 if neighbouring commits are correlated, and so carry less information."""
    _log_density: Floats

    @classmethod
    def around(cls, launches: Launches, points: list[int]) -> "Noise":
        """Estimated from the residuals around the medians of the segments."""
        centres = launches.segment_medians(points)
        residuals = launches.values - np.repeat(centres, launches.counts)
        freedom = len(residuals) - len(points) - 1
        deviation = robust_deviation(residuals, 0.7) * math.sqrt(len(residuals) / freedom)

        kernels = _KERNEL_OF.take(_ticks(residuals, deviation) + _REACH, mode="clip")
        density = np.bincount(kernels, minlength=len(_KERNELS)) @ _KERNELS
        density += _PRIOR_LAUNCHES * _STUDENT_3
        log_density = np.log(density / density.max() + math.exp(-_MAX_LOG_RATIO))
        autocorrelation = _autocorrelation(
            (launches.medians - centres) / deviation, len(points) + 1
        )
        return cls(deviation, (1 - autocorrelation) / (1 + autocorrelation), log_density)

    def ticks(self, values: Floats) -> Integers:
        return _ticks(values, self.deviation)

    def log_likelihood(self, residual_ticks: Integers) -> Floats:
        return self._log_density.take(residual_ticks + _REACH, mode="clip")


def _ticks(values: Floats, deviation: float) -> Integers:
    return np.rint(values * (TICKS_PER_DEVIATION / deviation)).astype(np.intp)


def _autocorrelation(residuals: Floats, segments: int) -> float:
    """The lag-1 autocorrelation, corrected for the fitted segments and shrunk for few commits."""
    count = len(residuals)
    clipped = np.minimum(np.maximum(residuals, -2.5), 2.5)
    clipped -= clipped.sum() / count
    correlation = float(clipped[1:] @ clipped[:-1]) / (float(clipped @ clipped) + 1e-9)
    return min(max(correlation + (segments + 1) / count, 0.0), 0.7) * count / (count + 20)
