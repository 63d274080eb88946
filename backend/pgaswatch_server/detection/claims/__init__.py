"""Ratios between two variants that ought to hold at every commit."""
