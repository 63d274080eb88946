"""The load benchmark: `python -m evaluation.load`. It uploads generated runs."""
