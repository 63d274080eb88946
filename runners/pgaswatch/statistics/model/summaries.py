"""The summary of a launch, which every analysis starts from."""

import numpy as np

from pgaswatch.statistics.model.launches import Floats


def summarise(samples: Floats) -> tuple[Floats, Floats]:
    """For a row of samples from each launch: their median, and their excess.

    The excess is how far their mean logarithm lies above the median's, or 0 if a sample is 0.
    """
    medians = np.median(samples, axis=-1)
    with np.errstate(divide="ignore", invalid="ignore"):
        excess = np.log(samples).mean(axis=-1) - np.log(medians)
    return medians, np.where(np.isfinite(excess), excess, 0)
