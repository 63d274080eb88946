"""One box that finds benchmarks, commits and alerts."""
