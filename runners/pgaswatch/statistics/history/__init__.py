"""Applies the model to a whole history: steps, flips, drift, stalls and failures."""
