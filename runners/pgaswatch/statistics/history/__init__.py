"""Finds changes in a series' history. It needs NumPy and SciPy, from the `server` extra."""
